"""Evaluating an expression for all of a rule's matches at once."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import regex

from groundswell.annotations import MISSING, Ints
from groundswell.annotations.arrays import ints, run_starts
from groundswell.annotations.trace import NO_TRACE, TRACED
from groundswell.grammar import syntax
from groundswell.grammar.bindings import Bound, Matches
from groundswell.grammar.conditions import meta_column, slow_regex
from groundswell.grammar.functions import FUNCTIONS, SUMMARIES

MOST_SOURCES = 20  # of one summary, in a score's history


class Values(NamedTuple):
    """A code for each match, and the history of each score that went into it."""

    codes: Ints
    sources: Sequence[Ints] = ()


def evaluate(expression: syntax.Expression, matches: Matches) -> Values:
    batch = matches.layout.snapshot.batch
    match expression:
        case syntax.Constant(value):
            return Values(np.full(matches.count, batch.pool.code(value), dtype=np.int32))
        case syntax.DocumentFeature(name):
            documents, places = np.unique(matches.documents(), return_inverse=True)
            return Values(batch.pool.encode(batch.features[index].get(name) for index in documents)[places])
        case syntax.Reference():
            return _read(expression, matches)
        case syntax.Function():
            return _call(expression, matches)
        case syntax.Summary(of=syntax.Query(source)):
            distinct, likes = matches.one_for_each_span(source.label)
            codes, sources = _summarise(expression, distinct)
            return Values(codes[likes], [own[likes] for own in sources])
        case syntax.Summary():
            return _summarise(expression, matches)


def scatter(matches: Matches, places: Ints, values: Ints, default: int = MISSING) -> Ints:
    column = np.full(matches.count, default, dtype=np.int32)
    column[places] = values
    return column


def _present(target: syntax.Reference | syntax.Query, matches: Matches) -> tuple[Ints, Ints, Ints]:
    """The match, value and trace of every named annotation that has the feature."""
    snapshot = matches.layout.snapshot
    bound = next(matches.select(target), Bound("", ints([]), ints([]), ints([])))
    table = snapshot.table(bound.type)
    if isinstance(target, syntax.Reference) and target.meta:
        codes = meta_column(snapshot.batch, table.start[bound.rows], table.end[bound.rows], target.feature or "")
    else:
        codes = table.column(target.feature or "")[bound.rows]
    keep = np.flatnonzero(codes != MISSING)
    return bound.matches[keep], codes[keep], table.trace[bound.rows[keep]]


def _read(reference: syntax.Reference, matches: Matches) -> Values:
    if reference.type is None:
        places, start, end = matches.spans(reference.label)
        codes = meta_column(matches.layout.snapshot.batch, start, end, reference.feature or "")
        return Values(scatter(matches, places, codes))
    places, codes, traces = _present(reference, matches)
    first = run_starts(places)
    sources = [scatter(matches, places[first], traces[first], NO_TRACE)] if reference.feature == TRACED else []
    return Values(scatter(matches, places[first], codes[first]), sources)


def _call(function: syntax.Function, matches: Matches) -> Values:
    pool = matches.layout.snapshot.batch.pool
    arguments = [evaluate(argument, matches) for argument in function.arguments]

    def run(*values: Any) -> Any:
        try:
            return FUNCTIONS[function.name].run(*values)
        except regex.error:
            return None  # a pattern that came from the text
        except TimeoutError:
            match = np.argmax(arguments[0].codes == pool.find(values[0]))
            raise slow_regex(function.place, matches.layout.snapshot.batch, int(matches.spans()[1][match])) from None

    codes = pool.apply(run, *(argument.codes for argument in arguments))
    return Values(codes, [source for argument in arguments for source in argument.sources])


def _summarise(summary: syntax.Summary, matches: Matches) -> Values:
    pool = matches.layout.snapshot.batch.pool
    if summary.of.feature is None:
        owners = np.concatenate([ints([]), *(bound.matches for bound in matches.select(summary.of))])
        return Values(pool.encode(np.bincount(owners, minlength=matches.count)))
    places, codes, traces = _present(summary.of, matches)
    bounds, values = np.searchsorted(places, np.arange(matches.count + 1)), pool.decode(codes)
    results = pool.encode(SUMMARIES[summary.name](values[first:stop]) for first, stop in pairwise(bounds.tolist()))
    if summary.of.feature != TRACED:
        return Values(results)
    rank = np.arange(len(places)) - bounds[places]
    ranks = range(min(rank.max(initial=-1) + 1, MOST_SOURCES))
    return Values(results, [scatter(matches, places[rank == n], traces[rank == n], NO_TRACE) for n in ranks])


def all_features(reference: syntax.Reference, matches: Matches) -> dict[str, Values]:
    """The features of the first annotation under a label that has any."""
    snapshot = matches.layout.snapshot
    earliest = np.full(matches.count, len(matches.match))
    candidates = []
    for bound in matches.select(reference):
        table = snapshot.table(bound.type).take(bound.rows)
        keep = np.flatnonzero(np.any([codes != MISSING for codes in table.features.values()], axis=0))
        np.minimum.at(earliest, bound.matches[keep], bound.order[keep])
        candidates.append((bound, table))
    columns: dict[str, Ints] = {}
    traces = np.full(matches.count, NO_TRACE, dtype=np.int32)
    for bound, table in candidates:
        chosen = np.flatnonzero(earliest[bound.matches] == bound.order)
        traces[bound.matches[chosen]] = table.trace[chosen]
        for name, codes in table.features.items():
            columns.setdefault(name, np.zeros(matches.count, dtype=np.int32))[bound.matches[chosen]] = codes[chosen]
    return {name: Values(codes, [traces] if name == TRACED else []) for name, codes in columns.items()}
