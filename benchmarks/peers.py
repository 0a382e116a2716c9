"""Speed beside GATE and beside the usual Python stack.

Usage: python benchmarks/peers.py REVIEWS.jsonl.gz ARTICLES.warc.gz COMMENTS.jsonl.gz     (needs vaderSentiment)

The peers' rates were recorded on another machine, with the same texts and with the grammar and lists in gate/. They
are scaled to this machine by the speed of VADER on COMMENTS, which was recorded with them.
"""

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from groundswell import Batch, Collection, Gazetteer, Grammar
from groundswell.annotations import Table
from groundswell.language.tokens import token_table

GATE = Path(__file__).with_name("gate")
VADER_WORDS = 410_000
JAPE_PLUS, DEFAULT_GAZETTEER, ANNIE, PYTHON_STACK = 607_000, 2_530_000, 35_000, 2.13
TOKEN = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)*|[0-9]+|\S")


def read_texts(path: str) -> list[str]:
    with gzip.open(path) as file:
        return [json.loads(line)["text"] for line in file]


def best_seconds(work: Callable[[], object], times: int = 3) -> float:
    """CPU time, with that of child processes."""
    seconds = []
    for _ in range(times):
        began = sum(os.times()[:4])
        work()
        seconds.append(sum(os.times()[:4]) - began)
    return min(seconds)


def tokenised(texts: list[str]) -> Batch:
    """With tokens, splits and sentences as plain as those that GATE was given."""
    batch = Batch(texts)
    start, end = np.array([token.span() for token in TOKEN.finditer(batch.text)]).T
    tokens = token_table(batch, start, end, "benchmark")
    splits = np.isin(end, [stop.end() for stop in re.finditer(r"[.!?](?=\s)", batch.text)])
    last = splits | (np.diff(batch.document_of(tokens.start), append=-1) != 0)
    batch.put("Token", tokens)
    batch.put("Split", Table.of(start[splits], end[splits]))
    batch.put("Sentence", Table.of(start[np.roll(last, 1)], end[last]))
    return batch


def job_seconds(source: Path | str, folder: Path) -> tuple[float, int]:
    """The time of `groundswell run` with one worker, and the documents that it read."""
    runs = iter(range(2))

    def run() -> None:
        program = Path(sys.executable).with_name("groundswell")
        subprocess.run([program, "run", source, "-o", folder / str(next(runs)), "--workers", "1"], capture_output=True)

    seconds = best_seconds(run, 2)
    return seconds, Collection.open(folder / "0").sql("SELECT count(*) FROM captures").fetchall()[0][0]


def main() -> None:
    reviews, articles, comments = sys.argv[1:]
    sample, vader = read_texts(comments), SentimentIntensityAnalyzer()
    words = len(" ".join(sample).split()) / best_seconds(lambda: [vader.polarity_scores(t) for t in sample], 7)

    def show(work: str, rate: float, peer: float) -> None:
        scaled = peer * words / VADER_WORDS
        print(f"{work}: {rate:,.1f} a CPU-second; the peer {scaled:,.1f}; {rate / scaled:.1f} times")

    batch = tokenised(read_texts(reviews))
    tokens, copy = len(batch.get("Token")), partial(batch.select, range(len(batch)))
    gazetteer = Gazetteer.load(GATE / "gazetteer/lists.def", case_sensitive=False)
    grammar = Grammar.load(GATE / "grammar/main.jape")
    print(f"VADER: {words:,.0f} words a CPU-second")
    show("gazetteer, tokens", tokens / best_seconds(lambda: gazetteer(copy())), DEFAULT_GAZETTEER)
    gazetteer(batch)
    show("41 rules, tokens", tokens / best_seconds(lambda: grammar(copy())), JAPE_PLUS)
    with tempfile.TemporaryDirectory() as name:
        (line := Path(name, "line.jsonl")).write_text('{"text": "The new bridge is not safe."}\n')
        start_up, _ = job_seconds(line, Path(name, "line"))
        print(f"a one-line run: {start_up:.1f} CPU-seconds, which the rates below leave out")
        show("whole job, tokens", tokens / (job_seconds(reviews, Path(name, "text"))[0] - start_up), ANNIE)
        seconds, pages = job_seconds(articles, Path(name, "pages"))
        show("whole job, pages", pages / (seconds - start_up), PYTHON_STACK)


if __name__ == "__main__":
    main()
