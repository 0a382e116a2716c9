"""The plain-dict shape of documents and annotations: checking it on the way in, and making it."""

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import Any

from groundswell.annotations.trace import Step
from groundswell.annotations.views import Annotation, Document
from groundswell.errors import GroundswellError, suggest

Row = Mapping[str, Any]
DOCUMENT_KEYS = {"text": str, "language": str, "features": Mapping, "annotations": list}
ANNOTATION_KEYS = {
    "type": str,
    "start": int,
    "end": int,
    "features": Mapping,
    "set": str,
    "rule": str,
    "trace": list,
    "id": int,
}


def check_document(document: Row, index: int) -> None:
    where = f"Document {index}"
    _check_keys(document, DOCUMENT_KEYS, ("text",), where)
    check_annotations(document.get("annotations") or (), len(document["text"]), index)


def check_annotations(annotations: Iterable[Row], size: int, index: int) -> None:
    where = f"An annotation of document {index}"
    for annotation in annotations:
        _check_keys(annotation, ANNOTATION_KEYS, ("type", "start", "end"), where)
        if not 0 <= annotation["start"] <= annotation["end"] <= size:
            raise GroundswellError(
                f"{where} runs from {annotation['start']} to {annotation['end']}, "
                f"which is not a span of its text of {size} characters."
            )
        if not 0 <= (annotation.get("id") or 0) < 2**31:
            raise GroundswellError(f"{where} has the id {annotation['id']}, which is negative or too large.")
        if any(not isinstance(s, Mapping) or s.keys() != {*Step._fields} for s in annotation.get("trace") or ()):
            raise GroundswellError(f"{where} has a trace whose steps are not {', '.join(Step._fields)}.")


def _check_keys(row: Row, kinds: Mapping[str, type], required: tuple[str, ...], where: str) -> None:
    if not isinstance(row, Mapping):
        raise GroundswellError(f"{where} must be a dict with {', '.join(required)}, not {type(row).__name__}.")
    for key, value in row.items():
        if key not in kinds:
            raise GroundswellError(f"{where} has the unknown key '{key}'. {suggest(str(key), kinds)}")
        if (
            value is not None
            and not isinstance(value, kinds[key])
            and not (kinds[key] is int and isinstance(value, Integral))
        ):
            raise GroundswellError(f"{where}: '{key}' must be {kinds[key].__name__}, not {type(value).__name__}.")
    for key in required:
        if row.get(key) is None:
            raise GroundswellError(f"{where} has no '{key}'.")


def document_features(document: Row) -> dict[str, Any]:
    language = {"language": document["language"]} if document.get("language") else {}
    return {**(document.get("features") or {}), **language}


def document_dict(document: Document) -> dict[str, Any]:
    features = dict(document.features)
    optional = {"language": features.pop("language", None), "features": features}
    annotations = [_annotation_dict(annotation) for annotation in document.annotations(set=None)]
    return {"text": document.text, **{k: v for k, v in optional.items() if v}, "annotations": annotations}


def _annotation_dict(a: Annotation) -> dict[str, Any]:
    row = {"type": a.type, "start": a.start, "end": a.end, "features": a.features}
    if a.set:
        row["set"] = a.set
    if a.id is not None:
        row["id"] = a.id
    if a.rule:
        row["rule"] = a.rule
    if a.trace:
        row["trace"] = [step._asdict() for step in a.trace]
    return row
