"""Write the demo's WARC from town.yaml. The result is the same on every run.

Usage: python demo/make_archive.py engine/groundswell/demo/saltmere.warc.gz
"""

import io
import random
import re
import sys
import uuid
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from html import escape
from pathlib import Path
from typing import Any, BinaryIO

import yaml
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

TOWN = yaml.safe_load(Path(__file__).with_name("town.yaml").read_text(encoding="utf-8"))
COMMENTS_IN_A_TURN = 8
PAGE = """<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>{headline} | {paper}</title></head>
<body>
<header><a href="/">{paper}</a><nav><a href="/news">News</a> <a href="/sport">Sport</a> <a href="/tides">Tides</a></nav>
</header>
<article>
<h1>{headline}</h1>
<p class="byline">By <a rel="author" href="/staff">{reporter}</a>, {time}</p>
<p>{text}</p>
</article>
<section id="comments"><h2>Comments</h2><ol class="comment-list">{comments}</ol></section>
<footer>{notice}</footer>
</body></html>
"""
COMMENT = """
<li class="comment" id="comment-{number}"><cite class="fn">{reader}</cite> {time}
<div class="comment-content"><p>{text}</p></div></li>"""


def time_tag(moment: datetime) -> str:
    return f'<time datetime="{moment:%Y-%m-%dT%H:%M:%SZ}">{moment.day} {moment:%B %Y}</time>'


def comments_of(week: int, chance: random.Random) -> list[str]:
    turns = {turn["talk"]: turn["comments"] for turn in TOWN["turns"] if week in turn["weeks"]}
    texts = []
    for topic, usual in TOWN["talk"].items():
        texts += chance.sample(turns[topic], COMMENTS_IN_A_TURN) if topic in turns else [chance.choice(usual)]
    return chance.sample(texts, len(texts))


def pages() -> Iterator[tuple[str, datetime, str]]:
    """The URL, crawl time and HTML of each week's story."""
    chance = random.Random(2019)
    for week, (headline, text) in enumerate(TOWN["stories"], 1):
        published = datetime.combine(TOWN["first_story"], time(9)) + timedelta(weeks=week - 1)
        texts = comments_of(week, chance)
        readers = chance.sample(TOWN["readers"], len(texts))
        comments = (
            COMMENT.format(
                number=n, reader=reader, time=time_tag(published + timedelta(hours=5 * n)), text=escape(said)
            )
            for n, (reader, said) in enumerate(zip(readers, texts, strict=True), 1)
        )
        html = PAGE.format(
            headline=escape(headline),
            paper=TOWN["paper"],
            reporter=chance.choice(TOWN["reporters"]),
            time=time_tag(published),
            text=escape(text),
            comments="".join(comments),
            notice=TOWN["notice"],
        )
        slug = re.sub(r"\W+", "-", headline.lower())
        yield f"https://{TOWN['site']}/news/{slug}", published + timedelta(days=20), html


def fixed_headers(name: str, moment: datetime) -> dict[str, Any]:
    return {
        "WARC-Date": f"{moment:%Y-%m-%dT%H:%M:%SZ}",
        "WARC-Record-ID": f"<{uuid.uuid5(uuid.NAMESPACE_URL, name).urn}>",
    }


def write_archive(file: BinaryIO) -> None:
    writer, crawled = WARCWriter(file, gzip=True), list(pages())
    info = writer.create_warcinfo_record("saltmere.warc.gz", {"description": TOWN["notice"]})
    for name, value in fixed_headers(TOWN["site"], crawled[0][1]).items():
        info.rec_headers.replace_header(name, value)
    writer.write_record(info)
    for url, moment, html in crawled:
        http = StatusAndHeaders("200 OK", [("Content-Type", "text/html; charset=utf-8")], protocol="HTTP/1.1")
        body, headers = io.BytesIO(html.encode()), fixed_headers(url, moment)
        writer.write_record(
            writer.create_warc_record(url, "response", body, http_headers=http, warc_headers_dict=headers)
        )


if __name__ == "__main__":
    with Path(sys.argv[1]).open("wb") as archive:
        write_archive(archive)
