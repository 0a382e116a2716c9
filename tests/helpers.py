"""Small inputs that tests in several folders build."""

import gzip
import io
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from groundswell import Batch

ROOT = Path(__file__).parent.parent
DATA = Path(__file__).parent / "data"


def annotation(type, start, end, **features):
    return {"type": type, "start": start, "end": end, "features": features}


def words(text, **columns):
    """A document with a Token for each word. Each keyword gives one feature's values, in order."""
    tokens = [
        annotation("Token", *word.span(), string=word[0], **{name: values[n] for name, values in columns.items()})
        for n, word in enumerate(re.finditer(r"\S+", text))
    ]
    return {"text": text, "annotations": tokens}


def apply(resource, *documents):
    batch = Batch.from_dicts(documents)
    resource(batch)
    return batch


def texts(batch, type, index=0):
    return [found.text for found in batch[index].annotations(type)]


def multiset(annotations):
    keys = ("type", "start", "end", "features")
    return Counter(json.dumps([a[key] for key in keys], sort_keys=True) for a in annotations)


def gate_cases(name):
    return [
        json.loads(line) for line in gzip.decompress((DATA / "gate" / f"{name}.jsonl.gz").read_bytes()).splitlines()
    ]


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return path


def page(story, *comments):
    """HTML with a story and (author, text) comments."""
    items = "".join(
        f'<li class="comment" id="comment-{author}"><cite class="fn">{author}</cite>'
        f'<time datetime="2013-03-02T10:00:00Z">2 March 2013</time>'
        f'<div class="comment-content"><p>{text}</p></div></li>'
        for author, text in comments
    )
    return (
        '<html lang="en"><head><title>News</title></head><body><article><h1>News</h1>'
        f'<time datetime="2013-03-01">1 March 2013</time><p>{story}</p></article>'
        f'<div id="comments"><h2>Comments</h2><ol class="comment-list">{items}</ol></div></body></html>'
    )


def warc_record(url, html, day=10):
    file = io.BytesIO()
    writer = WARCWriter(file, gzip=True)
    http = StatusAndHeaders("200 OK", [("Content-Type", "text/html; charset=utf-8")], protocol="HTTP/1.1")
    dated = {"WARC-Date": f"2013-03-{day:02}T00:00:00Z"}
    body = io.BytesIO(html.encode())
    writer.write_record(writer.create_warc_record(url, "response", body, http_headers=http, warc_headers_dict=dated))
    return file.getvalue()


def word_pipeline(folder, levels="[document, documentTarget, commentSet, post, author]", good=0.5):
    """A pipeline whose results are plain to see: `good X` and `bad X` are opinions of X, scored +0.5 and -0.5."""
    files = {
        "lists.def": "words.lst:sentiment\n",
        "words.lst": f"good:score={good}\nbad:score=-0.5\n",
        "main.jape": """Phase: Words Input: Token Lookup Options: control = appelt
            Rule: Judged ({Lookup}):w ({Token.kind == word})?:t
            --> :w.Opinion = {score = number(:w.Lookup.score), target = :t@string}""",
        "words.yaml": f"""steps:
          - language
          - when: {{language: en}}
            steps: [tokeniser, {{use: gazetteer, path: lists.def}}, {{use: grammar, path: main.jape}}]
          - {{use: aggregate, levels: {levels}}}""",
    }
    return write_files(folder, files) / "words.yaml"


def all_tables(collection):
    return {name: collection.sql(f"FROM {name}").fetchall() for name in collection.tables}


def command(*arguments, cwd=None):
    program = [sys.executable, ROOT / "cli.py", *map(str, arguments)]
    return subprocess.run(program, capture_output=True, text=True, encoding="utf-8", cwd=cwd, check=False)
