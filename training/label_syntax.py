"""Have a spaCy pipeline label the corpus with tags, sentence breaks, dependencies and names.

Usage: python label_syntax.py DATA WORK TEACHER     (TEACHER: en_core_web_lg, by name or folder)
"""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import spacy
from corpus import Passage, annotated_tweets, first_words, informal, news, treebank, write_rows
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import NumpyOps, set_current_ops

from groundswell.language.features import STRAIGHT_QUOTES

NEWS_WORDS = 5_000_000


def load_teacher(name: str) -> Language:
    set_current_ops(NumpyOps(use_blis=False))  # NumPy's BLAS is faster than thinc's own.
    return spacy.load(name, exclude=["lemmatizer", "attribute_ruler", "senter"])


def label(teacher: Language, passages: Iterable[Passage]) -> Iterator[Passage]:
    """The passages with the teacher's labels wherever they have none of their own."""
    pairs = ((_document(teacher, passage), passage) for passage in passages)
    for document, passage in teacher.pipe(pairs, as_tuples=True, batch_size=64):
        yield {
            "tags": [token.tag_ for token in document],
            "starts": [bool(token.is_sent_start) for token in document],
            "heads": [token.head.i for token in document],
            "deps": [token.dep_ for token in document],
            "teacher_entities": [(span.start, span.end, span.label_) for span in document.ents],
            **passage,
        }


def _document(teacher: Language, passage: Passage) -> Doc:
    """Our tokens as the teacher saw its own: with straight quotes, and knowing that "ca" is "can"."""
    words = [word.translate(STRAIGHT_QUOTES) for word in passage["words"]]
    document = Doc(teacher.vocab, words, passage["spaces"], sent_starts=list(passage.get("starts", ())) or None)
    norms = {(token.idx, token.orth): token.norm_ for token in teacher.make_doc(document.text)}
    for token in document:
        token.norm_ = norms.get((token.idx, token.orth), token.norm_)
    return document


def main(data: Path, work: Path, teacher_name: str) -> None:
    teacher = load_teacher(teacher_name)
    parts = {
        "dev": treebank(data, "dev"),
        "ewt": treebank(data, "train"),
        "tweets": annotated_tweets(data),
        "informal": informal(data),
        "news": first_words(news(data), NEWS_WORDS),
    }
    for name, passages in parts.items():
        write_rows(work / f"syntax.{name}.jsonl", label(teacher, passages))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3])
