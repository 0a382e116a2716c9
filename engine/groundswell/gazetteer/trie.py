"""A trie over sequences of integer symbols: characters for exact lookup, words for flexible lookup."""

from typing import NamedTuple

import numpy as np

from groundswell.annotations import Flags, Ints
from groundswell.jit import inlined, kernel

SPACE = 32
"""In an entry, this symbol matches a run of itself."""
BARRIER = -1
"""A symbol that no entry holds."""


class Trie(NamedTuple):
    """Nodes in breadth-first order, so that a node's children are neighbours, sorted by symbol."""

    symbol: Ints
    children: Ints  # node n's are children[n]:children[n + 1]
    first_entry: Ints  # the entries that end at node n are first_entry[n]:first_entry[n + 1] of `entries`
    entries: Ints
    roots: Ints  # the root's child for each small symbol, or 0


@inlined
def _count_nodes(symbols: Ints, starts: Ints, order: Ints) -> int:
    """The root, and a node for each symbol after the start that an entry shares with the one before it."""
    count, other, other_stop = 1, 0, 0
    for entry in order:
        place, stop = starts[entry], starts[entry + 1]
        while place < stop and other < other_stop and symbols[place] == symbols[other]:
            place, other = place + 1, other + 1
        count, other, other_stop = count + stop - place, starts[entry], stop
    return count


@kernel
def build_trie(symbols: Ints, starts: Ints, order: Ints, meaning_of: Ints) -> Trie:
    """Entry `e` is symbols[starts[e]:starts[e + 1]], and `order` sorts the entries.

    Of equal entries with one meaning, only the first is kept.
    """
    size, last_node_of = (
        _count_nodes(symbols, starts, order) + 1,
        np.full(meaning_of.max() + 1 if len(order) else 0, -1),
    )
    symbol, children, first_entry = (
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
    )
    low, high, entries = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(len(order), np.int32)
    low[0], high[0] = 0, len(order)
    node, nodes, placed, depth, level_stop = 0, 1, 0, 0, 1
    while node < nodes:
        if node == level_stop:
            depth, level_stop = depth + 1, nodes
        children[node], first_entry[node] = nodes, placed
        for place in range(low[node], high[node]):
            entry = order[place]
            if starts[entry] + depth == starts[entry + 1]:
                if last_node_of[meaning_of[entry]] != node:
                    entries[placed], last_node_of[meaning_of[entry]] = entry, node
                    placed += 1
                continue
            if nodes == children[node] or symbol[nodes - 1] != symbols[starts[entry] + depth]:
                symbol[nodes], low[nodes] = symbols[starts[entry] + depth], place
                nodes += 1
            high[nodes - 1] = place + 1
        node += 1
    children[nodes], first_entry[nodes] = nodes, placed
    roots = np.zeros(1 << 16, np.int32)
    for child in range(children[0], children[1]):
        if symbol[child] < len(roots):
            roots[symbol[child]] = child
    return Trie(symbol, children, first_entry, entries, roots)


@inlined
def _child(symbol: Ints, children: Ints, node: int, wanted: int) -> int:
    low, high = children[node], children[node + 1]
    while high - low > 4:
        middle = (low + high) >> 1
        low, high = (middle, high) if symbol[middle] <= wanted else (low, middle)
    for child in range(low, high):
        if symbol[child] == wanted:
            return child
    return 0


@kernel
def find_entries(trie: Trie, symbols: Ints, joins: Flags, longest_only: bool) -> Ints:
    """(start, end, node) for each match that neither follows nor precedes a symbol flagged in `joins`.

    The last symbol must be a BARRIER.
    """
    symbol, children, first_entry, _, roots = trie
    found = [np.int32(0) for _ in range(0)]
    for start in range(len(symbols)):
        first = symbols[start]
        if first == BARRIER or (start and joins[start - 1]):
            continue
        node = roots[first] if first < len(roots) else _child(symbol, children, 0, first)
        end, earlier = start + 1, len(found)
        while node:
            while symbol[node] == SPACE and symbols[end] == SPACE:
                end += 1
            if first_entry[node] < first_entry[node + 1] and not joins[end]:
                if longest_only and len(found) > earlier:
                    found[-2], found[-1] = np.int32(end), np.int32(node)
                else:
                    found.append(np.int32(start))
                    found.append(np.int32(end))
                    found.append(np.int32(node))
            node = _child(symbol, children, node, symbols[end])
            end += 1
    return np.array(found).reshape(-1, 3)
