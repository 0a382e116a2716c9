"""The texts that the tagger may learn from, as passages of tokens, and the files that hold their labels.

A passage is a dict with `source`, `words` and `spaces` (whether a space follows). Where they are known it also
has, for each word, `tags`, `lemmas`, `starts` (whether a sentence starts), `heads` (an index) and `deps`; and
`entities`, a list of (first word, stop word, kind).
"""

import gzip
import json
import random
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from groundswell.annotations import Batch
from groundswell.language.tokeniser import Tokeniser

Passage = dict[str, Any]

INFORMAL = (
    "polarity/goemotions",
    "polarity/vader_amazon",
    "polarity/vader_tweets",
    "polarity/semeval13_16",
    "sarcasm/isarcasm",
)
MOST_WORDS_OF_A_SET = 600_000
HELD_OUT = slice(None, None, 100)
"""The news and informal passages that measure agreement with the teacher, and are not trained on."""
ANNOTATED_KINDS = {
    "PER": "person",
    "ORG": "organization",
    "LOC": "location",
    "corporation": "organization",
    "group": "organization",
    "creative-work": "work",
}


def read_rows(path: Path) -> Iterator[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def write_rows(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        for row in rows:
            file.write(json.dumps(row) + "\n")


def spans_of(tags: list[str]) -> list[tuple[int, int, str]]:
    """The spans that B-, I- and O tags describe."""
    spans: list[tuple[int, int, str]] = []
    for index, tag in enumerate(tags):
        if tag != "O":
            continues = tag[0] == "I" and spans and spans[-1][1] == index
            first, _, kind = spans.pop() if continues else (index, 0, ANNOTATED_KINDS.get(tag[2:], tag[2:]))
            spans.append((first, index + 1, kind))
    return spans


def treebank(data: Path, split: str) -> list[Passage]:
    """The English Web Treebank's paragraphs, with their tags, lemmas and sentence breaks."""
    passages: list[Passage] = []
    keys = "words", "lemmas", "tags", "starts", "spaces"
    contraction = [""]  # The line that spans the words of "don't" says whether a space follows it.
    with gzip.open(data / f"labelled/treebank/ewt.{split}.conllu.gz", "rt", encoding="utf-8") as lines:
        for line in lines:
            fields = line.split("\t")
            if line.startswith(("# newdoc", "# newpar")):
                passages.append({"source": "ewt", **{key: [] for key in keys}})
            elif "-" in fields[0] and len(fields) > 1:
                contraction = fields
            elif fields[0].isdigit():
                first, _, last = contraction[0].partition("-")
                inside = bool(first) and fields[0] != last
                space = not inside and "SpaceAfter=No" not in (contraction if first else fields)[-1]
                contraction = contraction if inside else [""]
                values = fields[1], fields[2], fields[4], fields[0] == "1", space
                for key, value in zip(keys, values, strict=True):
                    passages[-1][key].append(value)
    return [passage for passage in passages if passage["words"]]


def annotated_tweets(data: Path) -> Iterator[Passage]:
    for name in ("wnut17", "btc"):
        for row in read_rows(data / f"labelled/ner/{name}.train.jsonl.gz"):
            words: list[str] = []
            tags: list[str] = []
            for word, tag in zip(row["tokens"], row["tags"], strict=True):
                if words[-1:] in (["@"], ["#"]) and word.isalnum():  # One token to our tokeniser.
                    words[-1], tags[-1] = words[-1] + word, tag if tags[-1] == "O" else tags[-1]
                else:
                    words.append(word)
                    tags.append(tag)
            yield {"source": name, "words": words, "spaces": [True] * len(words), "entities": spans_of(tags)}


def informal(data: Path) -> Iterator[Passage]:
    """Comments, reviews and tweets, without their labels."""
    for name in INFORMAL:
        texts = [row["text"] for row in read_rows(data / f"labelled/{name}.train.jsonl.gz")]
        yield from first_words(_tokenised(texts, name.split("/")[1]), MOST_WORDS_OF_A_SET)


def news(data: Path) -> Iterator[Passage]:
    """Distinct headlines and paragraphs, shuffled so that any number of them is a fair sample."""
    rows = (row for path in sorted(data.glob("streams/news/2*.jsonl.gz")) for row in read_rows(path))
    parts = (part for row in rows for part in (row["title"], *row["text"].split("\n\n")))
    texts = list(dict.fromkeys(part for part in parts if len(part) < 2000))
    random.Random(0).shuffle(texts)
    for first in range(0, len(texts), 5000):
        yield from _tokenised(texts[first : first + 5000], "news")


def _tokenised(texts: list[str], source: str) -> Iterator[Passage]:
    batch = Batch(texts)
    Tokeniser()(batch)
    tokens = batch.get("Token")
    words = batch.pool.decode(tokens.column("string"))
    spaces = (tokens.end != np.roll(tokens.start, -1)).tolist()
    for first, stop in pairwise(np.searchsorted(tokens.start, batch.bases).tolist()):
        if first < stop:
            yield {"source": source, "words": words[first:stop], "spaces": spaces[first:stop]}


def first_words(passages: Iterable[Passage], count: int) -> Iterator[Passage]:
    """Passages until they hold `count` words."""
    for passage in passages:
        if count <= 0:
            return
        count -= len(passage["words"])
        yield passage
