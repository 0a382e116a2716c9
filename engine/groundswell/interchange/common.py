"""What both formats need: Java's offsets, an id for every annotation, and rules and traces as features."""

import json
import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from itertools import count
from typing import Any

Row = dict[str, Any]
RULE, TRACE = "groundswell.rule", "groundswell.trace"
ORIGINAL = "groundswell.original"
"""The document feature that keeps what a file held and a batch has no place for, until it is written again."""


def _wide(text: str) -> list[int]:
    return [match.start() for match in re.finditer("[\U00010000-\U0010ffff]", text)]


def to_utf16(text: str) -> Callable[[int], int]:
    wide = _wide(text)
    return lambda offset: offset + bisect_left(wide, offset)


def from_utf16(text: str) -> Callable[[int], int]:
    """An offset between the halves of a character moves to its start."""
    wide = [offset + earlier for earlier, offset in enumerate(_wide(text))]
    return lambda offset: offset - bisect_left(wide, offset)


def incoming(type: str, start: int, end: int, set_name: str, id: int | None, features: Mapping[str, Any]) -> Row:
    features = dict(features)
    rule, trace = features.pop(RULE, None), json.loads(features.pop(TRACE, "[]"))
    optional = {"set": set_name or None, "id": id, "rule": rule, "trace": trace or None}
    row = {"type": type, "start": start, "end": end, "features": features}
    return row | {key: value for key, value in optional.items() if value is not None}


def outgoing(document: Mapping[str, Any]) -> tuple[Row, Row, dict[str, list[Row]]]:
    """A document's features, what its file originally held, and its annotations by set, each with an id."""
    features = dict(document.get("features") or {})
    if document.get("language"):
        features["language"] = document["language"]
    original, annotations = features.pop(ORIGINAL, {}), document.get("annotations") or []
    fresh = count(max([original.get("next_id", 0), *((a.get("id") or 0) + 1 for a in annotations if "id" in a)]))
    sets: dict[str, list[Row]] = {name: [] for name in ["", *original.get("sets", ())]}
    for a in annotations:
        own = {
            **(a.get("features") or {}),
            RULE: a.get("rule"),
            TRACE: json.dumps(a["trace"]) if a.get("trace") else None,
        }
        own = {name: value for name, value in own.items() if value is not None}
        id = next(fresh) if a.get("id") is None else a["id"]
        sets.setdefault(a.get("set") or "", []).append({**a, "id": id, "features": own})
    return features, original, {name: sorted(own, key=lambda a: a["id"]) for name, own in sets.items()}
