"""Time the reading, splitting and dating of pages, and write what was found for scoring.

Usage: python benchmarks/pages.py FOLDER [--predictions OUT] [NAME...]

FOLDER holds archives named NAME.warc.gz. With --predictions, OUT/NAME.jsonl gets one line a page:
{url, title, story, author, date, comments: [{text, author, date, reply_to}]}.
"""

import argparse
import json
import time
from pathlib import Path
from typing import Any

from groundswell.sources import Capture, Post, Record, extract, read_records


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", default=["*"])
    parser.add_argument("--predictions", type=Path)
    options = parser.parse_intermixed_args()
    for archive in sorted(path for name in options.names for path in options.folder.glob(f"{name}.warc.gz")):
        name = archive.name.removesuffix(".warc.gz")
        start = time.process_time()
        results = [extract(item) for item in read_records(archive) if isinstance(item, Record)]
        rate = len(results) / (time.process_time() - start)
        captures = [result for result in results if isinstance(result, Capture)]
        print(f"{name:12}{len(results):5} pages {len(captures):5} with text {rate:6.0f} per CPU-second")
        if options.predictions:
            options.predictions.mkdir(parents=True, exist_ok=True)
            lines = (json.dumps(prediction(capture)) + "\n" for capture in captures)
            (options.predictions / f"{name}.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
