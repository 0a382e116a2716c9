"""Scoring a pipeline against gold annotations or labelled texts."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Protocol

from groundswell.annotations import Batch, Document
from groundswell.authoring.gold import Row, read_gold
from groundswell.authoring.judge_labels import LabelJudge
from groundswell.authoring.judge_spans import SpanJudge
from groundswell.authoring.scores import Evaluation
from groundswell.errors import GroundswellError
from groundswell.pipeline import Pipeline

BATCH_CHARACTERS = 1_000_000


class Judge(Protocol):
    def as_input(self, row: Row) -> Row:
        """The document that the pipeline gets, which holds nothing of the answer."""

    def judge(self, place: str, row: Row, document: Document, evaluation: Evaluation) -> None: ...


def evaluate(
    pipeline: Pipeline,
    gold: Iterable[Path | str],
    *,
    key: str | None = None,
    types: Sequence[str] = (),
    features: Sequence[str] = (),
    language: str | None = None,
) -> Evaluation:
    """Rows with a `label` are judged by their opinions, and documents with annotations or tags by their spans.

    `key` is the gold annotation set: by default `Key` if there is one, or else the default set. Only `types` are
    compared, by default all that it has, and an annotation must also agree on `features`.
    """
    rows = list(read_gold(gold))
    if not rows:
        raise GroundswellError("There is nothing to evaluate against.")
    judge: Judge = (
        LabelJudge()
        if any("label" in row for _, row in rows)
        else SpanJudge([row for _, row in rows], key, types, features)
    )
    evaluation = Evaluation(len(rows))
    for lot in _lots(rows, judge, language):
        batch = Batch.from_dicts(document for *_, document in lot)
        pipeline(batch)
        for (place, row, _), document in zip(lot, batch, strict=True):
            judge.judge(place, row, document, evaluation)
    evaluation.tallies = dict(sorted(evaluation.tallies.items()))
    evaluation.mistakes = dict(sorted(evaluation.mistakes.items(), key=lambda item: (-len(item[1]), item[0])))
    return evaluation


def _lots(rows: Sequence[tuple[str, Row]], judge: Judge, language: str | None) -> Iterator[list[tuple[str, Row, Row]]]:
    lot: list[tuple[str, Row, Row]] = []
    size = 0
    for place, row in rows:
        try:
            document = {**judge.as_input(row), "language": row.get("language") or language}
        except GroundswellError as error:
            raise GroundswellError(f"{place}: {error}") from None
        lot.append((place, row, document))
        if (size := size + len(document["text"])) >= BATCH_CHARACTERS:
            yield lot
            lot, size = [], 0
    yield lot
