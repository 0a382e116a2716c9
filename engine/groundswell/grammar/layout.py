"""Laying a snapshot out in the flat arrays that the kernel reads."""

from collections.abc import Iterable, Sequence

import numpy as np

from groundswell.annotations import MISSING, Flags, Ints, Table
from groundswell.annotations.arrays import code_points, gather, ints
from groundswell.grammar import kernel
from groundswell.grammar.automaton import Automaton, Entry
from groundswell.grammar.comparisons import ORDERINGS, normal_form, sort_key
from groundswell.grammar.conditions import Snapshot
from groundswell.grammar.kernel import NONE
from groundswell.grammar.syntax import Condition, Constant, Reference
from groundswell.jit import kernel as compiled


class Layout:
    """Numbers the annotations of the types that a phase touches, tokens first, and indexes the visible ones."""

    def __init__(self, snapshot: Snapshot, automaton: Automaton, inputs: Sequence[str]) -> None:
        self.snapshot, self._automaton = snapshot, automaton
        self._conditions = list(automaton.conditions)
        visible = sorted(set(inputs or snapshot.tables))
        kinds = set(automaton.program.atoms["kind"].tolist())
        related = max(kinds) >= kernel.CONTAINS
        others = sorted({condition.type for condition in self._conditions}) if related else []
        self.types = sorted(dict.fromkeys(visible + others), key=lambda name: name != "Token")
        tables = [snapshot.table(name) for name in self.types]
        self.firsts = np.cumsum([0, *map(len, tables)])
        self.start, self.end = _join(table.start for table in tables), _join(table.end for table in tables)
        spans = ints([self.numbers(name) for name in visible]).reshape(-1, 2)
        members, group_first, group_start, last_group, self._group_of = _index(
            self.start, self.end, spans, snapshot.batch.bases
        )
        conditions, truth = self._truth()
        self.text = kernel.Text(
            self.start,
            self.end,
            _join(snapshot.remember(name, _outer, lambda table: _outer(table.end)) for name in self.types if related),
            members,
            group_first,
            group_start,
            last_group,
            conditions,
            truth,
            np.zeros((len(automaton.looks), len(group_start)), dtype=bool),
            *self._operands(),
            snapshot.batch.characters if kernel.SAME_TEXT in kinds else _NO_CHARACTERS,
            snapshot.remember("Token", _link_tokens, self._tree)
            if kernel.PATH in kinds
            else np.zeros((0, 3), dtype=np.int32),
        )

    def numbers(self, type_name: str) -> tuple[int, int]:
        """The first and the stop number of a type's annotations."""
        if type_name not in self.types:
            return 0, 0
        place = self.types.index(type_name)
        return int(self.firsts[place]), int(self.firsts[place + 1])

    def locate(self, number: int) -> tuple[str, int]:
        """An annotation's type, and its row in that type's table."""
        place = int(np.searchsorted(self.firsts, number, "right")) - 1
        return self.types[place], number - int(self.firsts[place])

    def may_start(self, entries: Sequence[Entry]) -> Ints:
        """For each group, a bit for each entry that is worth trying there."""
        bits = np.zeros((len(self.text.group_start), -(-len(entries) // 32)), dtype=np.uint32)
        masks: dict[tuple[int, int], int] = {}
        for rule, entry in enumerate(entries):
            for opener in entry.openers:
                masks[opener, rule // 32] = masks.get((opener, rule // 32), 0) | 1 << rule % 32
        openers = np.array([(*key, mask) for key, mask in masks.items()], dtype=np.int64).reshape(-1, 3)
        _mark_starts(openers, self.text.conditions, self.text.truth, self._group_of, bits)
        return bits

    def refresh(self, condition: Condition, rows: Ints) -> None:
        """Take over changed answers for some rows."""
        record = self.text.conditions[self._automaton.conditions[condition]]
        if record["first"] < record["stop"]:
            _set_bits(
                self.text.truth,
                record["bit"] + record["first"] + rows,
                self.snapshot.passing(condition, rows),
            )

    def _truth(self) -> tuple[kernel.Records, Ints]:
        rows, packed, size = [], [np.zeros(0, dtype=np.uint8)], 0
        for condition in self._conditions:
            first, stop = self.numbers(condition.type)
            rows.append((8 * size - first, first, stop))
            if first < stop:
                packed.append(np.packbits(self.snapshot.passing(condition), bitorder="little"))
                size += len(packed[-1])
        return np.array(rows, dtype=kernel.CONDITION), np.concatenate(packed)

    def _operands(self) -> tuple[kernel.Records, Ints]:
        rows, cells, size = [], [], 0
        for compare, *labels in self._automaton.comparisons:
            sides = compare.left, compare.right
            columns = (
                self._cells(sides, compare.operator in ORDERINGS) if compare.left.type else _literal(compare.right)
            )
            for side, label, own in zip(sides, labels, columns, strict=True):
                first, stop = self.numbers(side.type) if isinstance(side, Reference) and side.type else (0, len(own))
                rows.append((label, size - first, first, stop))
                cells.append(own)
                size += len(own)
        return np.array(rows, dtype=kernel.OPERAND), _join(cells)

    def _cells(self, sides: Sequence[Reference | Constant], ordered: bool) -> list[Ints]:
        """Both sides of a comparison as integers that compare as their values do."""
        pool, columns = self.snapshot.batch.pool, [self._normal_codes(side) for side in sides]
        cells = 4 * np.arange(len(pool), dtype=np.int32)
        if ordered:
            codes = pool.distinct(np.concatenate(columns))
            keys = sorted(zip(map(sort_key, pool.decode(codes)), codes.tolist(), strict=True))
            cells[[code for _, code in keys]] = [4 * rank + family for rank, ((family, _), _) in enumerate(keys)]
        cells[MISSING] = NONE
        return [gather(cells, column) for column in columns]

    def _normal_codes(self, side: Reference | Constant) -> Ints:
        pool = self.snapshot.batch.pool
        if isinstance(side, Constant):
            return pool.encode([normal_form(side.value)])
        codes = self.snapshot.column(side.type or "", side.feature or "", side.meta)
        key = normal_form, side.feature, side.meta
        return self.snapshot.remember(side.type or "", key, lambda _: pool.apply(normal_form, codes))

    def _tree(self, tokens: Table) -> Ints:
        batch = self.snapshot.batch
        distance = batch.pool.spread(_distance, tokens.column("head"), np.int32)
        return _link_tokens(distance, np.searchsorted(tokens.start, batch.bases))


def _literal(right: Reference | Constant) -> list[Ints]:
    """The cells of a comparison with a label's span: none on the left, and on the right a literal's, if it is one."""
    value = right.value if isinstance(right, Constant) else ""
    return [ints([]), code_points(value) if isinstance(value, str) else ints([max(-1, min(int(value), 2**31 - 1))])]


def _distance(head: object) -> int:
    return head if type(head) is int and abs(head) < 2**30 else 0


def _join(arrays: Iterable[Ints]) -> Ints:
    return np.concatenate([ints([]), *arrays])


_NO_CHARACTERS = np.frombuffer(b"", dtype=np.int32)


@compiled
def _index(start: Ints, end: Ints, spans: Ints, bases: Ints) -> tuple[Ints, Ints, Ints, Ints, Ints]:
    """Merge the visible types' annotations into groups by their start. Empty annotations are left out."""
    size, documents = len(start), len(bases) - 1
    members, group_of = np.empty(size, np.int32), np.full(size, NONE, np.int32)
    group_first, group_start = np.zeros(size + documents + 1, np.int32), np.empty(size + documents, np.int32)
    last_group, cursor = np.empty(documents, np.int32), spans[:, 0].copy()
    count = groups = 0
    for document in range(documents):
        offset, limit = bases[document], bases[document + 1] - 1
        while offset < limit:
            following = limit
            for kind in range(len(spans)):
                row, stop = cursor[kind], spans[kind, 1]
                while row < stop and start[row] <= offset:
                    if end[row] > start[row]:
                        members[count], group_of[row] = row, groups
                        count += 1
                    row += 1
                cursor[kind] = row
                if row < stop:
                    following = min(following, start[row])
            if count > group_first[groups]:
                group_start[groups], group_first[groups + 1] = offset, count
                groups += 1
            offset = following
        group_start[groups], group_first[groups + 1], last_group[document] = limit, count, groups
        groups += 1
    return members[:count], group_first[: groups + 1], group_start[:groups], last_group, group_of


@compiled
def _mark_starts(openers: Ints, conditions: kernel.Records, truth: Ints, group_of: Ints, bits: Ints) -> None:
    for opener in range(len(openers)):
        number, word, mask = openers[opener, 0], openers[opener, 1], openers[opener, 2]
        if number == NONE:
            for group in range(len(bits)):
                bits[group, word] |= mask
            continue
        condition = conditions[number]
        for first in range(condition.first, condition.stop, 8):
            byte, annotation = truth[(condition.bit + first) >> 3], first
            while byte:
                if byte & 1 and group_of[annotation] != NONE:
                    bits[group_of[annotation], word] |= mask
                byte, annotation = byte >> 1, annotation + 1


@compiled
def _set_bits(truth: Ints, bits: Ints, values: Flags) -> None:
    for place in range(len(bits)):
        byte, mask = bits[place] >> 3, 1 << (bits[place] & 7)
        truth[byte] = truth[byte] | mask if values[place] else truth[byte] & ~mask


@compiled
def _outer(end: Ints) -> Ints:
    distance = np.empty(len(end), np.int32)
    for row in range(len(end)):
        other = row - 1
        while other >= 0 and end[other] <= end[row]:
            other -= distance[other]
        distance[row] = row - other
    return distance


@compiled
def _link_tokens(distance: Ints, firsts: Ints) -> Ints:
    tree = np.full((len(distance), 3), NONE, np.int32)
    for document in range(len(firsts) - 1):
        for token in range(firsts[document + 1] - 1, firsts[document] - 1, -1):
            head = token + distance[token]
            if head != token and firsts[document] <= head < firsts[document + 1]:
                tree[token, 0], tree[token, 2], tree[head, 1] = head, tree[head, 1], token
    return tree
