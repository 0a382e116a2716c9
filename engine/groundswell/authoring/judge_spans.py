"""Judging a pipeline's annotations against gold ones, as GATE's Annotation Diff does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from groundswell.annotations import Document
from groundswell.annotations.dicts import check_document
from groundswell.authoring.gold import Row
from groundswell.authoring.scores import NO_RULE, Evaluation, Mistake
from groundswell.errors import GroundswellError, suggest
from groundswell.grammar.comparisons import normal_form

KEY = "Key"
CONTEXT = 40
ENTITY_TAGS = {"per": "person", "org": "organization", "corporation": "organization", "loc": "location"}


class Span(NamedTuple):
    start: int
    end: int
    rule: str = NO_RULE


class SpanJudge:
    def __init__(self, rows: Sequence[Row], key: str | None, types: Sequence[str], features: Sequence[str]) -> None:
        self._tagged, self._features = any("tags" in row for row in rows), features
        annotations = [a for row in rows for a in row.get("annotations") or () if isinstance(a, dict)]
        sets = {a.get("set") or "" for a in annotations}
        self._key = key if key is not None else KEY if KEY in sets else ""
        known = {str(a.get("type")) for a in annotations if (a.get("set") or "") == self._key}
        if self._tagged:
            known = {_tag_name(tag) for row in rows for tag in row.get("tags") or ()} - {""}
        if not known:
            named = f" The sets are: {', '.join(map(repr, sorted(sets)))}." if sets else ""
            raise GroundswellError(
                f"The gold has no 'label', no 'tags' and no annotations in the set '{self._key}'.{named}"
            )
        for name in set(types) - known:
            raise GroundswellError(f"The gold has no {name} annotations. {suggest(name, known)}")
        self._types = set(types) or known
        own_features = {name for a in annotations if a.get("type") in self._types for name in a.get("features") or ()}
        for name in set(features) - own_features:
            raise GroundswellError(f"The gold has no feature '{name}'. {suggest(name, own_features)}")
        # Aggregates count only if the gold has some.
        opinions = (a.get("features") or {} for a in annotations if a.get("type") == "Opinion")
        self._opinion_types = {"individual"} | {str(own.get("type")) for own in opinions}

    def as_input(self, row: Row) -> Row:
        if self._tagged:
            if not all(isinstance(row.get(name), list) for name in ("tokens", "tags")) or len(row["tokens"]) != len(
                row["tags"]
            ):
                raise GroundswellError("'tokens' and 'tags' must be lists of one length.")
            if not all(isinstance(item, str) for item in (*row["tokens"], *row["tags"])):
                raise GroundswellError(
                    "tokens and tags must be strings, with tags such as B-PER and not their numbers."
                )
            return {"text": " ".join(row["tokens"])}
        document: Row = {name: row[name] for name in ("text", "features", "annotations") if name in row}
        check_document(document, 1)
        # The default set is where the pipeline's answers go, so it starts empty.
        others = [a for a in row.get("annotations") or () if a.get("set") not in (None, "", self._key)]
        return {**document, "annotations": others}

    def judge(self, place: str, row: Row, document: Document, evaluation: Evaluation) -> None:
        groups: dict[tuple[str, str], tuple[list[Span], list[Span]]] = defaultdict(lambda: ([], []))
        for side, spans in enumerate((self._gold(row), self._found(document))):
            for name, features, span in spans:
                if name in self._types:
                    groups[name, repr([normal_form(features.get(own)) for own in self._features])][side].append(span)
        for (name, _), (gold, found) in groups.items():
            tally = evaluation.tallies[name]
            tally.gold, tally.found = tally.gold + len(gold), tally.found + len(found)
            for wanted, made in _pair(sorted(gold), sorted(found)):
                if wanted and made and wanted[:2] == made[:2]:
                    tally.correct += 1
                    continue
                tally.partial += bool(wanted and made)
                evaluation.mistakes[(made or Span(0, 0)).rule].append(
                    _mistake(place, document.text, name, wanted, made)
                )

    def _gold(self, row: Row) -> Iterator[tuple[str, Row, Span]]:
        if self._tagged:
            yield from ((name, {}, span) for name, span in _tag_spans(row["tokens"], row["tags"]))
        for a in row.get("annotations") or ():
            if (a.get("set") or "") == self._key:
                yield a["type"], a.get("features") or {}, Span(a["start"], a["end"])

    def _found(self, document: Document) -> Iterator[tuple[str, Row, Span]]:
        for name in self._types | {"Entity"} if self._tagged else self._types:
            for a in document.annotations(name):
                if name == "Opinion" and a.features.get("type", "individual") not in self._opinion_types:
                    continue
                named = self._tagged and name == "Entity" and not a.features.get("anaphor")
                yield (
                    str(a.features.get("kind")) if named else name,
                    dict(a.features),
                    Span(a.start, a.end, a.rule or "(given)"),
                )


def _tag_name(tag: object) -> str:
    name = str(tag)[2:] if str(tag)[:2] in ("B-", "I-", "E-", "S-", "L-", "U-") else "" if tag == "O" else str(tag)
    return ENTITY_TAGS.get(name.lower(), name)


def _tag_spans(tokens: Sequence[str], tags: Sequence[str]) -> list[tuple[str, Span]]:
    spans: list[tuple[str, Span]] = []
    for start, token, tag in zip(
        accumulate((len(token) + 1 for token in tokens), initial=0), tokens, tags, strict=False
    ):
        if name := _tag_name(tag):
            goes_on = (
                spans
                and not tag.startswith(("B-", "S-", "U-"))
                and (spans[-1][0], spans[-1][1].end + 1) == (name, start)
            )
            spans.append((name, Span(spans.pop()[1].start if goes_on else start, start + len(token))))
    return spans


def _pair(gold: list[Span], found: list[Span]) -> Iterator[tuple[Span | None, Span | None]]:
    """One to one: equal spans first, then overlapping ones from left to right, then each side's leftovers."""
    waiting: dict[tuple[int, int], list[Span]] = defaultdict(list)
    for span in found:
        waiting[span.start, span.end].append(span)
    unequal = []
    for wanted in gold:
        if same := waiting.get((wanted.start, wanted.end)):
            yield wanted, same.pop()
        else:
            unequal.append(wanted)
    rest = sorted((span for spans in waiting.values() for span in spans), reverse=True)
    for wanted in unequal:
        while rest and rest[-1].end <= wanted.start:
            yield None, rest.pop()
        yield wanted, rest.pop() if rest and rest[-1].start < wanted.end else None
    yield from ((None, span) for span in reversed(rest))


def _mistake(place: str, text: str, name: str, wanted: Span | None, made: Span | None) -> Mistake:
    start, end, _ = made or wanted or Span(0, 0)
    shown = f"{text[max(start - CONTEXT, 0) : start]}[{text[start:end]}]{text[end : end + CONTEXT]}"
    if wanted and made:
        return Mistake(place, shown, f"{name} should be [{text[wanted.start : wanted.end]}]")
    return Mistake(place, shown, f"{'spurious' if made else 'missing'} {name}")
