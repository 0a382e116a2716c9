"""`groundswell inspect`."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from textwrap import indent
from typing import TYPE_CHECKING, Any

import click

from groundswell.commands.terminal import echo, one_line, plural

if TYPE_CHECKING:
    from groundswell.sources import Capture, Post, Skipped

Json = dict[str, Any]
LABELS = {
    "url": "URL",
    "canonical_url": "Counted as",
    "page": "Order in thread",
    "file_offset": "Offset",
    "title": "Title",
    "language": "Declared language",
    "captured": "Crawled",
    "last_modified": "Last-Modified",
    "comment_script": "Comment script",
    "skipped": "Skipped",
}


@click.command()
@click.argument("file")
@click.option("--url", metavar="URL", help="The page to find in an archive, or the address of an HTML file.")
@click.option("--offset", type=click.IntRange(0), metavar="N", help="The record at this file_offset of an archive.")
@click.option(
    "--captured", type=click.DateTime(), metavar="TIME", help="When an HTML file was saved, in UTC, for '3 hours ago'."
)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text", show_default=True)
def inspect(file: str, url: str | None, offset: int | None, captured: datetime | None, form: str) -> None:
    """Show how one page was split into its story and comments.

    FILE is an HTML file, or an archive with --url or --offset.
    """
    from groundswell.sources.captures import extract_file, extract_one

    if _is_html(Path(file)):
        if offset is not None:
            raise click.UsageError("--offset is for archives, and this is an HTML file.")
        result = extract_file(Path(file), url, captured and captured.replace(tzinfo=UTC))
    elif captured:
        raise click.UsageError("--captured is for HTML files. An archive says when it was crawled.")
    else:
        result = extract_one(file, url, offset)
    report = _report(result)
    echo(json.dumps(report, indent=2) if form == "json" else "\n".join(_lines(report)))


def _is_html(path: Path) -> bool:
    if path.suffix.lower() in (".html", ".htm", ".xhtml"):
        return True
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(1024).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<")


def _report(result: "Capture | Skipped") -> Json:
    from groundswell.sources import Skipped

    place = {"url": result.url, "file": result.file, "file_offset": result.file_offset}
    if isinstance(result, Skipped):
        return place | {"skipped": result.reason}
    comments = [post for post in result.posts if post.kind == "comment"]
    numbers: dict[str | None, int] = {post.id: number for number, post in enumerate(comments, 1)}
    return place | {
        "canonical_url": result.canonical_url,
        "document_id": result.document_id,
        "page": result.page,
        "title": result.title,
        "language": result.context_language,
        "captured": _time(result.captured),
        "last_modified": _time(result.last_modified),
        "digest": result.digest,
        "comment_script": result.comment_script,
        "story": next((_post(post) for post in result.posts if post.kind == "story"), None),
        "comments": [{"number": numbers[p.id], "reply_to": numbers.get(p.reply_to), **_post(p)} for p in comments],
    }


def _post(post: "Post") -> Json:
    return {
        "id": post.id,
        "author": post.author,
        "published": _time(post.published),
        "published_day": post.published_day and post.published_day.isoformat(),
        "date_source": post.date_source,
        "text": post.text,
        "quotes": post.quotes,
    }


def _time(moment: datetime | None) -> str | None:
    return f"{moment:%Y-%m-%d %H:%M:%S}" if moment else None


def _lines(report: Json) -> Iterator[str]:
    width = max(map(len, LABELS.values()))
    for key, label in LABELS.items():
        if report.get(key) is not None:
            yield f"{label:{width}}  {one_line(str(report[key]))}"
    if "skipped" in report:
        return
    if not report["story"] and not report["comments"]:
        yield f"\nA revisit: its posts are those of the capture with the digest {report['digest']}."
        return
    yield _shown("Story", report["story"]) if report["story"] else "\nNo story."
    yield f"\n{plural(len(report['comments']), 'comment')}."
    for comment in report["comments"]:
        parent = f", answering {comment['reply_to']}" if comment["reply_to"] else ""
        yield _shown(f"Comment {comment['number']}{parent}", comment)


def _shown(heading: str, post: Json) -> str:
    """A post under its byline, with a bar beside what it quotes."""
    author = f"by {one_line(post['author'])}" if post["author"] else "no author"
    dated = f"{post['published']} (from the {post['date_source']})" if post["published"] else "no date"
    text = post["text"]
    for start, stop in reversed(post["quotes"]):
        text = text[:start] + indent(text[start:stop], "| ", lambda _: True) + text[stop:]
    return f"\n{heading}: {author}, {dated}\n{indent(text, '    ')}"
