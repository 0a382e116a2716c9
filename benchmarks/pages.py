"""Time the reading, splitting and dating of pages, and write what was found for scoring.

Usage: python benchmarks/pages.py FOLDER [--predictions OUT] [NAME...]

FOLDER holds archives named NAME.warc.gz. With --predictions, OUT/NAME.jsonl gets one line a page:
{url, title, story, author, date, comments: [{text, author, date, reply_to}]}.

If trafilatura can be imported, its fast mode is timed on the same pages, with comments and metadata.
"""

import argparse
import json
import time
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from groundswell.sources import Capture, Post, Record, extract, find_inputs, read_records


def day(post: Post) -> str | None:
    return None if post.date_source in (None, "crawl") else str(post.published_day)


def prediction(capture: Capture) -> dict[str, Any]:
    story = next((post for post in capture.posts if post.kind == "story"), None)
    comments = [post for post in capture.posts if post.kind == "comment"]
    index: dict[str | None, int] = {post.id: number for number, post in enumerate(comments)}
    return {
        "url": capture.url,
        "title": capture.title,
        "story": story and story.text,
        "author": story and story.author,
        "date": story and day(story),
        "comments": [
            {"text": post.text, "author": post.author, "date": day(post), "reply_to": index.get(post.reply_to)}
            for post in comments
        ],
    }


def rate(work: Callable[[], list[Any]]) -> tuple[list[Any], float]:
    """The results, and how many were made in a CPU-second."""
    start = time.process_time()
    results = work()
    return results, len(results) / (time.process_time() - start)


def records(archive: Path) -> list[Record]:
    return [item for source in find_inputs([archive]) for item in read_records(source) if isinstance(item, Record)]


def ours(archive: Path) -> list[Any]:
    return list(map(extract, records(archive)))


def peer_rate(archive: Path) -> float:
    import trafilatura

    split = partial(trafilatura.bare_extraction, fast=True, include_comments=True, with_metadata=True)
    return rate(lambda: [split(record.payload) for record in records(archive)])[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", default=["*"])
    parser.add_argument("--predictions", type=Path)
    options = parser.parse_intermixed_args()
    for archive in sorted(path for name in options.names for path in options.folder.glob(f"{name}.warc.gz")):
        name = archive.name.removesuffix(".warc.gz")
        results, speed = rate(partial(ours, archive))
        captures = [result for result in results if isinstance(result, Capture)]
        print(f"{name:12}{len(results):5} pages {len(captures):5} with text {speed:6.0f} per CPU-second")
        if find_spec("trafilatura"):
            peer = peer_rate(archive)
            print(f"{'':12}trafilatura, fast mode {peer:10.1f} per CPU-second; ratio {speed / peer:.1f}")
        if options.predictions:
            options.predictions.mkdir(parents=True, exist_ok=True)
            lines = (json.dumps(prediction(capture)) + "\n" for capture in captures)
            (options.predictions / f"{name}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
