"""Load time, speed and memory of the rule engine and the gazetteer, at sizes beyond the shipped rules.

Usage: python benchmarks/engine.py TEXTS.jsonl.gz

TEXTS has one {"text": ...} a line, about a million tokens in all. The large grammar and gazetteer are made from its
own words with a fixed seed. Times are CPU-seconds, the best of three.
"""

import gzip
import json
import random
import sys
import tempfile
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from groundswell import Batch, Gazetteer, Grammar, Pipeline, Resource
from groundswell.authoring import init, watch_examples
from groundswell.job.analysis import Analyser

Result = TypeVar("Result")
SHAPES = (
    "({{Token.root == {0}}} {{Token.category == {tag}}})",
    "({{Token.root == {0}}} ({{Token.kind == word}})[0,3] {{Token.root == {1}}})",
    "(({{Token.root == {0}}} | {{Token.root == {1}}}) ({{Token.category == JJ}})* {{Token.category == NN}})",
    "({{Token.category == {tag}}} {{Token.root == {0}, !Entity}})",
    '({{Token.lower ==~ "{0}(s|ed|ing)?", Token within {{Sentence contains Entity}}}})',
)


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def memory(work: Callable[[], Result]) -> tuple[Result, float, float]:
    """The result, and the megabytes that it holds and that were in use at the peak."""
    tracemalloc.start()
    result = work()
    held, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return result, held / 1e6, peak / 1e6


def run_time(resource: Resource, batch: Batch) -> float:
    return min(seconds(partial(resource, batch.select(range(len(batch))))) for _ in range(3))


def measure(name: str, load: Callable[[], Resource], batch: Batch) -> None:
    load_time, (resource, held, peak) = seconds(load), memory(load)
    rate = len(batch.get("Token")) / run_time(resource, batch)
    running = memory(partial(resource, batch.select(range(len(batch)))))[2]
    print(f"{name}: loads in {load_time:.2f} s, holds {held:.0f} MB ({peak:.0f} at the peak of loading),")
    print(f"  {rate:,.0f} tokens a second, {running:.0f} MB more while it runs")


def large_grammar(words: list[str], chance: random.Random) -> str:
    lines = []
    for number in range(500):
        if number % 100 == 0:
            lines.append(f"Phase: P{number} Input: Token Entity Options: control = appelt")
        quoted = [json.dumps(word)[1:-1] for word in chance.sample(words[:2000], 2)]
        pattern = chance.choice(SHAPES).format(*quoted, tag=chance.choice(["NN", "JJ", "RB", "DT", "IN"]))
        lines.append(f"Rule: R{number} {pattern}:m --> :m.Found = {{rule = R{number}, text = :m@string}}")
    return "\n".join(lines)


def write_large_gazetteer(words: list[str], chance: random.Random, folder: Path) -> Path:
    entries = set(words[200:5200])
    while len(entries) < 1_000_000:
        entries.add(" ".join(chance.sample(words, chance.randint(2, 3))))
    lines = (f"{entry}:group={number % 100}\n" for number, entry in enumerate(sorted(entries)))
    (folder / "large.lst").write_text("".join(chance.sample(list(lines), len(entries))), encoding="utf-8")
    (folder / "large.def").write_text("large.lst:large\n", encoding="utf-8")
    return folder / "large.def"


def show_linear_time(texts: list[str], analyser: Analyser) -> None:
    nested = Grammar(
        "Phase: P Input: Token Options: control = appelt Rule: R ((({Token})+)+ ({Token})[0,9] {No}):m --> {}"
    )
    for share in (10, 1):
        batch = Batch(["\n\n".join(texts[: len(texts) // share])], [{"language": "en"}])
        analyser.tagging(batch)
        tokens = len(batch.get("Token"))
        shipped, hopeless = (run_time(resource, batch) / tokens * 1e6 for resource in (analyser.rules, nested))
        print(f"{tokens:,} tokens in one document, µs a token: shipped rules {shipped:.2f}, nested {hopeless:.2f}")


def show_watch_time(folder: Path) -> None:
    reports = watch_examples(init(folder))
    next(reports)
    for edited in ("rules/en/negation.jape", "gazetteers/en/adjectives/qualities.lst"):
        waits = []
        for _ in range(3):
            with (folder / edited).open("a", encoding="utf-8") as file:
                file.write("\n")
            began = time.perf_counter()
            next(reports)
            waits.append(time.perf_counter() - began)
        print(f"rules test --watch answers a save of {edited} in at most {max(waits):.2f} s by the clock")


def main() -> None:
    with gzip.open(sys.argv[1]) as file:
        texts = [json.loads(line)["text"] for line in file]
    analyser, batch, chance = Analyser(Pipeline.load("default")), Batch(texts), random.Random(0)
    analyser.tagging(batch)
    tokens = batch.get("Token")
    columns = sum(column.nbytes for column in (tokens.start, tokens.end, *tokens.features.values()))
    pool = memory(lambda: Batch([]).pool.encode(json.loads(json.dumps(batch.pool.values))))[2] * 1e6
    print(
        f"{len(tokens):,} tokens with {len(tokens.features)} features: {(columns + pool) / len(tokens):.1f} bytes each"
    )
    counts = Counter(batch.pool.decode(tokens.column("root")))
    words = [
        word for word, _ in counts.most_common() if word.isascii() and word.isalpha() and word not in ("true", "false")
    ]
    measure("500 rules in 5 phases", partial(Grammar, large_grammar(words, chance)), batch)
    with tempfile.TemporaryDirectory() as folder:
        path = write_large_gazetteer(words, chance, Path(folder))
        measure("1,000,000 entries", partial(Gazetteer.load, path, case_sensitive=False), batch)
        show_watch_time(Path(folder, "rules"))
    show_linear_time(texts, analyser)


if __name__ == "__main__":
    main()
