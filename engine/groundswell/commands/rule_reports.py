"""Printing what the rule tools found."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from textwrap import shorten
from typing import Any

from groundswell.annotations import Annotation
from groundswell.annotations.resource import qualified
from groundswell.authoring.diff import Change, Difference
from groundswell.authoring.examples import Report
from groundswell.authoring.explain import Explanation
from groundswell.authoring.find import CONTEXT, Line
from groundswell.authoring.profile import Profile
from groundswell.commands.rows import print_values
from groundswell.commands.terminal import console, echo, one_line, plural, table
from groundswell.errors import GroundswellError

TOKEN_TYPES = ("Token", "SpaceToken")


def print_examples(report: Report | GroundswellError) -> None:
    if isinstance(report, GroundswellError):
        echo(str(report))
        return
    for outcome in report.failures:
        echo(str(outcome))
    if report.untested:
        echo(f"No example: {', '.join(rule.name for rule in report.untested)}")
    echo(f"{len(report.outcomes) - len(report.failures)} passed, {len(report.failures)} failed")


def _features(features: Mapping[str, Any]) -> str:
    return " ".join(
        f"{name}={json.dumps(value, ensure_ascii=False, default=str)}" for name, value in sorted(features.items())
    )


def print_explanation(explanation: Explanation, types: Sequence[str], *, removed: bool) -> None:
    """A question about one rule gets only its answer, unless more is asked for."""
    document = explanation.document
    if removed or not explanation.verdicts:
        echo(_features(document.features))
        if not types and (tokens := document.annotations("Token")):
            echo(" ".join("/".join((token.text, *_grammar_of(token, tokens, n))) for n, token in enumerate(tokens)))
        found = [(a, "") for a in document.annotations(set=None)] + (explanation.removed if removed else [])
        shown = [(a, rule) for a, rule in found if (a.type in types if types else a.type not in TOKEN_TYPES)]
        _print_annotations(sorted(shown, key=lambda pair: (pair[0].start, -pair[0].end, pair[0].type)))
        _print_histories([a for a, _ in shown if len(a.trace) > 1], document.text)
    for verdict in explanation.verdicts:
        echo(verdict)


def _print_annotations(shown: Sequence[tuple[Annotation, str]]) -> None:
    rows = [
        (qualified(a.set, a.type), shorten(a.text, 50), _features(a.features), a.rule or "", remover)
        for a, remover in shown
    ]
    headings = ("Type", "Text", "Features", "Made by", "Removed by")[: 4 + any(remover for _, remover in shown)]
    console().print("", table(headings, (row[: len(headings)] for row in rows), [False] * len(headings)))


def _grammar_of(token: Annotation, tokens: Sequence[Annotation], place: int) -> list[str]:
    """A token's tag, and its relation with its head."""
    features, head = token.features, token.features.get("head")
    governed = isinstance(head, int) and head and 0 <= place + head < len(tokens)
    relation = f"{features.get('dep')}({tokens[place + head].text})" if governed and head else features.get("dep")
    return [part for part in (features.get("category"), relation) if part]


def _print_histories(annotations: Sequence[Annotation], text: str) -> None:
    for annotation in annotations:
        # One whose history goes on in another annotation is shown there.
        if not any(
            len(other.trace) > len(annotation.trace) and annotation.trace[-1] in other.trace for other in annotations
        ):
            echo(f"\nThe score of {annotation.type} [{one_line(annotation.text)}]:")
            for step in annotation.trace:
                echo(f"  {step.score!s:>8}  {step.rule}  [{one_line(text[step.start : step.end])}]")


def _in_context(line: Line) -> str:
    return f"{one_line(line.before):>{CONTEXT}}[{one_line(line.match)}]{one_line(line.after)}"


def print_lines(lines: Iterator[Line], limit: int, style: str) -> None:
    first = islice(lines, limit or None)
    if style == "table":
        count = 0
        for line in first:
            echo(f"{line.document_id}  {_in_context(line)}")
            count += 1
        if not count:
            echo("Nothing matches.", err=True)
    else:
        print_values(Line._fields, first, style)
    if next(lines, None):
        echo(f"These are the first {limit:,} matches. For all, add --limit 0.", err=True)


def print_difference(difference: Difference) -> None:
    if not difference.same_tagging:
        echo("The steps before the first gazetteer or grammar differ too. Only `run` applies such an edit.", err=True)
    if not difference.groups:
        echo(f"Nothing differs in {plural(difference.documents, 'document')}.")
        return
    rows = (
        (*key, *(f"{group.counts[kind]:,}" for kind in ("gained", "lost", "changed")))
        for key, group in difference.groups.items()
    )
    headings = f"In {plural(difference.documents, 'document')}", "Rule", "Gained", "Lost", "Changed"
    console().print(table(headings, rows, (False, False, True, True, True)))
    for (type_name, rule), group in difference.groups.items():
        if group.examples:
            echo(f"\n{type_name}, {rule}:")
        for change in group.examples:
            echo(f"  {change.kind:8}{_in_context(change.line).strip()}\n          {_what_changed(change)}")


def _what_changed(change: Change) -> str:
    old, new = (dict(side.features) if side else {} for side in (change.old, change.new))
    if change.kind != "changed":
        return _features(old or new)
    names = sorted(name for name in old | new if repr(old.get(name)) != repr(new.get(name)))
    return ", ".join(f"{name}: {old.get(name, 'none')} -> {new.get(name, 'none')}" for name in names)


def print_profile(profile: Profile) -> None:
    total = max(sum(part.seconds for part in profile.parts), 1e-9)
    rows = []
    for part in profile.parts:
        rows.append(
            (
                part.name,
                f"{part.matches:,}" * bool(part.rules),
                f"{part.seconds * 1e3:.1f}",
                f"{part.seconds / total:.0%}",
            )
        )
        for name, cost in part.rules.items():
            rows.append((f"  {name.rpartition('.')[2]}", f"{cost.matches:,}", f"{cost.seconds * 1e3:.1f}", ""))
    console().print(table(("Phase and rule", "Matches", "CPU ms", "Share"), rows, (False, True, True, True)))
    size = f"{plural(profile.documents, 'document')}, {plural(profile.tokens, 'token')}"
    echo(f"\n{size}: {profile.tokens / total:,.0f} tokens per CPU-second.")
    echo(f"Never fired: {', '.join(profile.never_fired) or 'none'}")
