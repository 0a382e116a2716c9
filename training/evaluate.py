"""Score a tagger, as the product runs it, on text that it was not trained on.

Usage: python evaluate.py DATA WORK [MODEL_FOLDER]
"""

import sys
from pathlib import Path

import numpy as np
from corpus import HELD_OUT, Passage, read_rows, spans_of
from names import MAIN_KINDS

from groundswell.annotations import Batch, Table
from groundswell.language.coreference import NameCoreference
from groundswell.language.tagger import Tagger
from groundswell.language.tokeniser import Tokeniser


def as_batch(passages: list[Passage]) -> tuple[Batch, Table]:
    """The passages as text, and their own tokens."""
    spaced = [[w + " " * space for w, space in zip(p["words"], p["spaces"], strict=True)] for p in passages]
    batch = Batch(map("".join, spaced))
    offsets = (np.cumsum([base, *map(len, words[:-1])]) for base, words in zip(batch.bases, spaced, strict=False))
    start = np.concatenate(list(offsets))
    return batch, Table.of(start, start + [len(word) for p in passages for word in p["words"]])


def f1(found: set, right: set) -> float:
    return 2 * len(found & right) / (len(found) + len(right))


def syntax_scores(tagger: Tagger, passages: list[Passage]) -> dict[str, float]:
    """Over the passages' own tokens, punctuation included. Sentences are the tagger's."""
    batch, tokens = as_batch(passages)
    batch.put("Token", tokens)
    tagger(batch)

    def agree(feature: str, right: list) -> np.ndarray:
        return np.array(batch.pool.decode(batch.get("Token").column(feature))) == np.array(right)

    def given(key: str) -> list:
        return [value for passage in passages for value in passage.get(key, ())]

    heads = agree("head", [head - index for p in passages for index, head in enumerate(p["heads"])])
    firsts = {*batch.bases.tolist()}
    scores = {
        "tags": agree("category", given("tags")).mean(),
        "heads": heads.mean(),
        "labelled heads": (heads & agree("dep", given("deps"))).mean(),
        "sentence breaks": f1({*batch.get("Sentence").start} - firsts, {*tokens.start[given("starts")]} - firsts),
    }
    if lemmas := given("lemmas"):
        open_class = np.array([tag[0] in "NVJ" for tag in given("tags")])
        scores["roots"] = agree("root", [lemma.lower() for lemma in lemmas])[open_class].mean()
    return scores


def name_score(tagger: Tagger, path: Path) -> float:
    """Exact-span F1 of people, organisations and places, in rows that have no masked handle as a name."""
    rows = [
        row
        for row in read_rows(path)
        if not any(word[0] == "@" and tag != "O" for word, tag in zip(row["tokens"], row["tags"], strict=True))
    ]
    batch, tokens = as_batch([{"words": row["tokens"], "spaces": [True] * len(row["tokens"])} for row in rows])
    for step in (Tokeniser(), tagger, NameCoreference()):
        step(batch)
    spans = spans_of([tag for row in rows for tag in row["tags"]])
    right = {(tokens.start[first], tokens.end[stop - 1], kind) for first, stop, kind in spans}
    entities = batch.get("Entity")
    found = zip(entities.start, entities.end, batch.pool.decode(entities.column("kind")), strict=True)
    return f1(*({span for span in side if span[2] in MAIN_KINDS} for side in (found, right)))


def main(data: Path, work: Path, model: Path | None = None) -> None:
    tagger = Tagger(model=model)
    for part, rows in (("dev", slice(None)), ("news", HELD_OUT), ("informal", HELD_OUT)):
        scores = syntax_scores(tagger, list(read_rows(work / f"syntax.{part}.jsonl"))[rows])
        print(f"{part}:", ", ".join(f"{name} {score:.3f}" for name, score in scores.items()))
    for name in ("uner_ewt", "wnut17", "btc"):
        print(f"{name}.dev: names {name_score(tagger, data / f'labelled/ner/{name}.dev.jsonl.gz'):.3f}")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
