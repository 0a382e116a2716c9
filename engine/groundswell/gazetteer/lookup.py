"""What both kinds of gazetteer share: from a trie's matches to annotations."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property

import numpy as np

from groundswell.annotations import Batch, Flags, Ints, Resource, Table
from groundswell.annotations.arrays import code_points, ints, ranges
from groundswell.annotations.resource import qualified
from groundswell.gazetteer.lists import Lists
from groundswell.gazetteer.trie import build_trie, find_entries


class Lookups(Resource):
    def __init__(self, lists: Lists, keys: Sequence[str], output_set: str) -> None:
        """`keys` holds each entry's symbols, spelt as a string because Python sorts those quickly."""
        self.output_set, self.files = output_set, lists.files
        self.meanings, self._list_names = list(lists.meanings), lists.names
        self.makes = {qualified(output_set, meaning.type) for meaning in self.meanings}
        self.separator, self.encoding = lists.separator, lists.encoding
        self.meaning_of, self._list_of = ints(lists.meaning_of), ints(lists.list_of)
        order = ints(sorted(range(len(keys)), key=keys.__getitem__))
        starts = np.cumsum([0, *map(len, keys)])
        self._trie = build_trie(code_points("".join(keys)), starts, order, self.meaning_of)

    @cached_property
    def features(self) -> Mapping[str, Mapping[str, Collection[object] | None]]:  # type: ignore[override]
        features: dict[str, dict[str, set[str]]] = {name: defaultdict(set) for name in self.makes}
        for meaning in self.meanings:
            for name, value in meaning.features:
                features[qualified(self.output_set, meaning.type)][name].add(value)
        return features

    def find(self, symbols: Ints, joins: Flags, longest_only: bool) -> tuple[Ints, Ints, Ints]:
        """The start, end and entry of every match."""
        start, end, node = find_entries(self._trie, symbols, joins, longest_only).T
        match, place = ranges(self._trie.first_entry[node], self._trie.first_entry[node + 1])
        return start[match], end[match], self._trie.entries[place]

    def annotate(self, batch: Batch, start: Ints, end: Ints, entries: Ints) -> None:
        """Add each entry's annotation. Its rule is the name of its list."""
        meanings = self.meaning_of[entries]
        used = np.flatnonzero(np.bincount(meanings))
        place = np.zeros(len(self.meanings), dtype=np.int32)
        place[used] = np.arange(len(used))
        columns: dict[str, dict[str, Ints]] = defaultdict(lambda: defaultdict(lambda: np.zeros(len(used), np.int32)))
        for row, meaning in enumerate(self.meanings[number] for number in used):
            for name, value in meaning.features:
                columns[meaning.type][name][row] = batch.pool.code(value)
        types = np.array([self.meanings[number].type for number in used], dtype=object)
        rules = batch.pool.encode(self._list_names)[self._list_of[entries]]
        for type_name, features in columns.items():
            own = np.flatnonzero((types == type_name)[place[meanings]])
            rows = place[meanings[own]]
            table = Table.of(start[own], end[own], {name: codes[rows] for name, codes in features.items()})
            batch.add(type_name, batch.traced(table.with_rules(rules[own])), self.output_set)
