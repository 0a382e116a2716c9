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

from groundswell.sources import Capture, Post, Record, Skipped, extract, find_inputs, read_records

TURN = 20  # pages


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


def peer() -> Callable[[bytes], object] | None:
    if not find_spec("trafilatura"):
        return None
    import trafilatura

    return partial(trafilatura.bare_extraction, fast=True, include_comments=True, with_metadata=True)


def timed(archive: Path) -> tuple[list[Capture | Skipped], float, float, float]:
    """The results, and the CPU-seconds of reading the archive, of our splitting and of the peer's.

    The two take turns, so that a busy machine slows both alike.
    """
    other = peer()
    start = time.process_time()
    records = [item for source in find_inputs([archive]) for item in read_records(source) if isinstance(item, Record)]
    reading, ours, theirs = time.process_time() - start, 0.0, 0.0
    results: list[Capture | Skipped] = []
    for first in range(0, len(records), TURN):
        start = time.process_time()
        results += map(extract, records[first : first + TURN])
        ours += (middle := time.process_time()) - start
        for record in records[first : first + TURN] if other else ():
            other(record.payload)
        theirs += time.process_time() - middle
    return results, reading, ours, theirs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", default=["*"])
    parser.add_argument("--predictions", type=Path)
    options = parser.parse_intermixed_args()
    for archive in sorted(path for name in options.names for path in options.folder.glob(f"{name}.warc.gz")):
        name = archive.name.removesuffix(".warc.gz")
        results, reading, ours, theirs = timed(archive)
        captures = [result for result in results if isinstance(result, Capture)]
        count = len(results)
        rates = f"{count / ours:.0f} per CPU-second, {count / (reading + ours):.0f} with reading the archive"
        print(f"{name:12}{count:5} pages {len(captures):5} with text  {rates}")
        if find_spec("trafilatura"):
            ratios = f"{theirs / ours:.1f}, {(reading + theirs) / (reading + ours):.1f} with reading"
            print(f"{'':12}trafilatura, fast mode: {count / theirs:.1f} per CPU-second; ratio {ratios}")
        if options.predictions:
            options.predictions.mkdir(parents=True, exist_ok=True)
            lines = (json.dumps(prediction(capture)) + "\n" for capture in captures)
            (options.predictions / f"{name}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
