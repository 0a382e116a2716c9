"""Turn the labelled passages into arrays, and choose the word vectors.

Usage: python prepare.py WORK TEACHER     (TEACHER: en_core_web_lg, whose vectors the tagger starts from)
"""

import sys
from collections import Counter
from pathlib import Path

import names
import numpy as np
import spacy
from corpus import HELD_OUT, Passage, read_rows

from groundswell.language.features import word_keys, word_rows
from groundswell.language.name_spans import ALONE, FIRST, INSIDE, LAST, name_label

VOCABULARY = 110_000
UNKNOWN = -1
CASINGS = (str, str.lower, str.upper, str.capitalize)
"""Training sometimes shows a passage in another case, as comments and headlines do."""


def load_passages(work: Path) -> list[Passage]:
    """Every passage with its names. A passage that the BERT teacher has read gets a source of its own."""
    parts = {p.suffixes[0][1:]: list(read_rows(p)) for p in sorted(work.glob("syntax.*.jsonl"))}
    for passage in parts["dev"]:
        passage["source"] = "dev"
    for passage in parts["tweets"]:
        passage["entities"] = names.combined_names(passage, passage["entities"])
    careful = _add_bert_names(parts["ewt"], work / "names.ewt.jsonl")
    for passage in careful:
        passage["entities"] = names.with_proper_nouns(passage, passage["entities"])
    for passage in _add_bert_names(parts["news"], work / "names.news.jsonl"):
        passage["source"] = "news_bert"
        careful.append(passage)
    for passage in parts["news"][HELD_OUT] + parts["informal"][HELD_OUT]:
        passage["source"] = "held_out"
    passages = [passage for part in parts.values() for passage in part]
    rough = [passage for passage in passages if "entities" not in passage]
    for passage in rough:
        passage["entities"] = names.teacher_names(passage)
    usual = names.usual_kinds(rough) | names.usual_kinds(careful)
    for passage in rough:
        passage["entities"] = names.corrected(passage, usual)
    return passages


def _add_bert_names(passages: list[Passage], path: Path) -> list[Passage]:
    rows = list(read_rows(path))
    for passage, row in zip(passages, rows, strict=False):
        assert passage["words"] == row["words"]
        passage["entities"] = names.combined_names(passage, row["entities"])
    return passages[: len(rows)]


def name_labels(passage: Passage) -> list[int]:
    labels = [0] * len(passage["words"])
    for first, stop, kind in passage["entities"]:
        places = [ALONE] if stop - first == 1 else [FIRST, *[INSIDE] * (stop - first - 2), LAST]
        labels[first:stop] = [name_label.py_func(names.KINDS.index(kind), place) for place in places]
    return labels


def disputed(passage: Passage) -> list[bool]:
    """For each word of the treebank, whether the two teachers give it different name labels."""
    if passage["source"] != "ewt":
        return [False] * len(passage["words"])
    other = {**passage, "entities": names.with_proper_nouns(passage, names.teacher_names(passage))}
    return [a != b for a, b in zip(name_labels(passage), name_labels(other), strict=True)]


def choose_vectors(teacher: str, counts: Counter[str]) -> tuple[np.ndarray, np.ndarray]:
    """Keys in order, and vectors after a row of zeros: for the corpus's words, then the commonest others."""
    vocab = spacy.load(teacher, enable=[]).vocab
    row_of = {vocab.strings[key]: row for key, row in vocab.vectors.key2row.items()}
    met = [word for word, count in counts.most_common() if count > 1 and word in row_of]
    others = sorted(filter(str.isalpha, row_of), key=row_of.__getitem__)
    words = list(dict.fromkeys(met + others))[:VOCABULARY]
    keys, chosen = np.unique(word_keys(words), return_index=True)
    vectors = vocab.vectors.data[[row_of[words[index]] for index in chosen]]
    vectors = vectors - vectors.mean(0)
    vectors /= vectors.std(1, keepdims=True)
    return keys, np.vstack([np.zeros_like(vectors[:1]), vectors])


def columns(passages: list[Passage], counts: Counter[str]) -> dict[str, np.ndarray]:
    tags = sorted({tag for passage in passages for tag in passage["tags"]} - {"_SP"})
    deps = sorted({dep for passage in passages for dep in passage["deps"]})  # ROOT sorts first.

    def coded(key: str, values: list[str]) -> np.ndarray:
        codes = {value: code for code, value in enumerate(values)}
        return np.array([codes.get(value, UNKNOWN) for p in passages for value in p[key]], np.int32)

    return {
        "tags": np.array(tags),
        "deps": np.array(deps),
        "kinds": np.array(names.KINDS),
        "source": np.array([passage["source"] for passage in passages]),
        "bounds": np.cumsum([0, *(len(passage["words"]) for passage in passages)]),
        "word": coded("words", list(counts)),
        "tag": coded("tags", tags),
        "dep": coded("deps", deps),
        "head": np.array([head - i for p in passages for i, head in enumerate(p["heads"])], np.int32),
        "name": np.array([label for passage in passages for label in name_labels(passage)], np.int32),
        "disputed": np.array([flag for passage in passages for flag in disputed(passage)]),
        "opens_sentence": np.array([flag for passage in passages for flag in passage["starts"]]),
        "space_after": np.array([flag for passage in passages for flag in passage["spaces"]]),
    }


def main(work: Path, teacher: str) -> None:
    passages = load_passages(work)
    counts = Counter(word for passage in passages for word in passage["words"])
    vocabulary, vectors = choose_vectors(teacher, counts)
    rows = np.stack([word_rows([casing(word) for word in counts], vocabulary) for casing in CASINGS])
    np.savez(work / "corpus.npz", vocabulary=vocabulary, vectors=vectors, rows=rows, **columns(passages, counts))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
