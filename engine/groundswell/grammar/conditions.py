"""Evaluating tests on whole columns, once for each distinct value."""

import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import numpy as np

from groundswell.annotations import Batch, Flags, Ints, Table
from groundswell.annotations.arrays import gather, ints
from groundswell.annotations.table import EMPTY
from groundswell.grammar.comparisons import REGEX_SECONDS, gate_test
from groundswell.grammar.places import Place, Runaway
from groundswell.grammar.syntax import Condition, Context, Test

Result = TypeVar("Result")
SPACES = re.compile(r"\s+", re.ASCII)
WORD_LIST = re.compile(r"[\w' -]+(?:\|[\w' -]+)*")
JAVA_TRIMMED = "".join(map(chr, range(33)))


def slow_regex(place: Place, batch: Batch, offset: int) -> Runaway:
    cause = f"the regular expression at {place} ran for more than {REGEX_SECONDS:g} seconds"
    return Runaway(cause, place, int(batch.document_of(ints([offset]))[0]))


def meta_column(batch: Batch, start: Ints, end: Ints, name: str) -> Ints:
    """The codes of `@string`, `@cleanString` or `@length` for some spans."""
    if name == "length":
        return batch.pool.encode(end - start)
    texts = batch.covered_codes(start, end)
    if name == "string":
        return texts
    return batch.pool.apply(lambda text: SPACES.sub(" ", text).strip(JAVA_TRIMMED), texts)


def column(batch: Batch, table: Table, feature: str, meta: bool) -> Ints:
    return meta_column(batch, table.start, table.end, feature) if meta else table.column(feature)


class Snapshot:
    """One annotation set as a phase found it, with the answers to the tests asked of it so far."""

    def __init__(self, batch: Batch, set_name: str, earlier: "Snapshot | None" = None) -> None:
        """What an `earlier` snapshot of the batch worked out is taken over for the tables that have not changed."""
        self.batch = batch
        self.tables: Mapping[str, Table] = {name: batch.get(name, set_name) for name in batch.types(set_name)}
        known = earlier._known if earlier else {}
        self._known: dict[Table, dict[object, Any]] = {table: known.get(table, {}) for table in self.tables.values()}
        self._contexts: dict[tuple[str, Context], Flags] = {}  # these rest on other tables too

    def table(self, type_name: str) -> Table:
        return self.tables.get(type_name, EMPTY)

    def column(self, type_name: str, feature: str, meta: bool) -> Ints:
        return self.remember(type_name, (feature, meta), lambda table: column(self.batch, table, feature, meta))

    def remember(self, type_name: str, key: object, work: Callable[[Table], Result]) -> Result:
        """Something that depends on one type's table alone."""
        table = self.table(type_name)
        known = self._known.setdefault(table, {})
        if key not in known:
            known[key] = work(table)
        result: Result = known[key]
        return result

    def passing(self, condition: Condition, rows: Ints | slice = slice(None)) -> Flags:
        """Which annotations of the condition's type pass it."""
        flags = np.ones(len(self.table(condition.type).start[rows]), dtype=bool)
        for test in condition.tests:
            if not flags.any():
                break
            flags &= self.answers(condition.type, test)[rows]
        return flags

    def answers(self, type_name: str, test: Test | Context) -> Flags:
        if isinstance(test, Context):
            if (type_name, test) not in self._contexts:
                self._contexts[type_name, test] = self._relate(self.table(type_name), test)
            return self._contexts[type_name, test]
        codes = self.column(type_name, test.feature, test.meta)
        if _is_plain_equality(test):  # quicker to do again than to keep: a large grammar has thousands
            return self._compare(self.table(type_name), codes, test)
        return self.remember(type_name, test, lambda table: self._compare(table, codes, test))

    def passing_in(self, table: Table, condition: Condition) -> Flags:
        """Which annotations of a table from outside the snapshot pass the condition."""
        flags = np.ones(len(table), dtype=bool)
        for test in condition.tests:
            if isinstance(test, Test):
                flags &= self._compare(table, column(self.batch, table, test.feature, test.meta), test)
            else:
                flags &= self._relate(table, test)
        return flags

    def _compare(self, table: Table, codes: Ints, test: Test) -> Flags:
        pool = self.batch.pool
        if _is_plain_equality(test):
            flags: Flags = codes == pool.find(test.value) if test.operator == "==" else codes != pool.find(test.value)
            return flags
        if test.operator == "==~" and WORD_LIST.fullmatch(str(test.value)) and test.value_type is str:
            listed = np.zeros(len(pool) + 1, dtype=bool)  # the last is for words that the batch lacks
            listed[[pool.find(word) for word in str(test.value).split("|")]] = True
            return gather(listed, ints(codes))
        try:
            return pool.test(gate_test(test.operator, test.value), codes)
        except TimeoutError as error:
            offset = int(table.start[np.argmax(codes == pool.find(error.args[0]))])
            raise slow_regex(test.place, self.batch, offset) from None

    def _relate(self, table: Table, context: Context) -> Flags:
        whole = self.table(context.inner.type)
        inner = Table.of(whole.start, whole.end).take(self.passing(context.inner))
        found = inner.any_within if context.relation == "contains" else inner.any_covering
        flags: Flags = found(table.start, table.end) != context.negated
        return flags


def _is_plain_equality(test: Test) -> bool:
    return test.value_type is str and test.operator in ("==", "!=")
