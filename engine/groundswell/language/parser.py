"""A greedy arc-hybrid dependency parser over the network's token vectors.

Each sentence takes two moves a token and ends as one tree. Training drives the same state functions.
"""

from typing import NamedTuple

import numba
import numpy as np

from groundswell.annotations import Flags, Floats, Ints
from groundswell.jit import inlined, kernel

SHIFT, LEFT, RIGHT = range(3)
"""Push the next token; attach the top of the stack to the next token; attach it to the token below it."""

MOVES = 3
WIDTH = 80
SLOTS = 4
"""The tokens that a move is chosen from: the top three of the stack and the next."""
MARKS = 12
"""The other things that it is chosen from: labels of children so far, distances and the stack's depth."""
LABELS = 45
"""Label 0 is the root's. No arc has it, so it also stands for a child that is not there."""

_OUTER_LEFT, _INNER_LEFT, _OUTER_RIGHT, _INNER_RIGHT = range(4)


class Weights(NamedTuple):
    marks: Floats  # A vector for each value of each mark.
    outputs: Floats  # A vector for each move, then for each label of a left arc, then of a right arc.
    biases: Floats


class Trees(NamedTuple):
    """The work in progress. `children` has a spare last row, which token -1 reads."""

    head: Ints
    label: Ints
    children: Ints
    stack: Ints


@kernel
def empty_trees(size: int) -> Trees:
    head, label = np.arange(size).astype(np.int32), np.zeros(size, np.int32)
    return Trees(head, label, np.zeros((size + 1, 4), np.int32), np.empty(size, np.int32))


@kernel
def parse(vectors: Floats, opens_sentence: Flags, weights: Weights) -> tuple[Ints, Ints]:
    """Each token's head, as a row, and its label. `vectors` has a row for each slot of each token."""
    size = len(opens_sentence)
    trees, rows, hidden = empty_trees(size), np.empty(SLOTS + MARKS, np.int32), np.empty(WIDTH, np.float32)
    following = 0
    while following < size:
        stop, depth = sentence_stop(opens_sentence, following), 0
        while following < stop or depth > 1:
            move, label = SHIFT, 0
            if depth:
                describe(trees, depth, following, stop, rows)
                activate(vectors, weights, rows, hidden)
                move = best_move(weights, hidden, depth, following < stop)
                label = best_label(weights, hidden, move)
            depth, following = apply(trees, depth, following, move, label)
    return trees.head, trees.label


@inlined
def sentence_stop(opens_sentence: Flags, first: int) -> int:
    stop = first + 1
    while stop < len(opens_sentence) and not opens_sentence[stop]:
        stop += 1
    return stop


@inlined
def describe(trees: Trees, depth: int, following: int, stop: int, rows: Ints) -> None:
    """Write the state as rows of the token vectors (negative for an empty slot) and then of the marks."""
    stack, children = trees.stack, trees.children
    top = stack[depth - 1]
    second = stack[depth - 2] if depth > 1 else -1
    third = stack[depth - 3] if depth > 2 else -1
    ahead = following if following < stop else -1
    for slot, token in enumerate((np.int64(top), second, third, ahead)):
        rows[slot] = token * SLOTS + slot
    rows[SLOTS] = children[top, _OUTER_LEFT]
    rows[SLOTS + 1] = children[top, _INNER_LEFT]
    rows[SLOTS + 2] = children[top, _OUTER_RIGHT]
    rows[SLOTS + 3] = children[top, _INNER_RIGHT]
    rows[SLOTS + 4] = children[second, _OUTER_LEFT]
    rows[SLOTS + 5] = children[second, _OUTER_RIGHT]
    rows[SLOTS + 6] = children[third, _OUTER_LEFT]
    rows[SLOTS + 7] = children[ahead, _OUTER_LEFT]
    rows[SLOTS + 8] = children[ahead, _INNER_LEFT]
    rows[SLOTS + 9] = _bucket(ahead - top) if ahead >= 0 else 0
    rows[SLOTS + 10] = _bucket(top - second) if second >= 0 else 0
    rows[SLOTS + 11] = min(depth, 8) * 4 + min(stop - following, 3)
    for mark in range(MARKS):
        rows[SLOTS + mark] += mark * LABELS


@inlined
def _bucket(distance: int) -> int:
    return distance if distance < 8 else min(6 + distance // 4, 14)


@inlined
def activate(vectors: Floats, weights: Weights, rows: Ints, hidden: Floats) -> None:
    marks = weights.marks
    for unit in range(WIDTH):
        hidden[unit] = 0
    for mark in range(SLOTS, SLOTS + MARKS, 4):
        a, b, c, d = rows[mark], rows[mark + 1], rows[mark + 2], rows[mark + 3]
        for unit in range(WIDTH):
            hidden[unit] += marks[a, unit] + marks[b, unit] + marks[c, unit] + marks[d, unit]
    for slot in range(SLOTS):
        row = rows[slot]
        if row >= 0:
            for unit in range(WIDTH):
                hidden[unit] += vectors[row, unit]
    for unit in range(WIDTH):
        hidden[unit] = max(hidden[unit], np.float32(0))


# Without fastmath a sum cannot use vector instructions. Its order is still the same on every call.
@numba.njit(fastmath=True, forceinline=True, _nrt=False)  # type: ignore[untyped-decorator]
def _dot(outputs: Floats, row: int, hidden: Floats) -> float:
    total = np.float32(0)
    for unit in range(WIDTH):
        total += outputs[row, unit] * hidden[unit]
    return float(total)


@inlined
def score(weights: Weights, hidden: Floats, output: int) -> float:
    return float(weights.biases[output] + _dot(weights.outputs, output, hidden))


@inlined
def allowed(move: int, depth: int, more_ahead: bool) -> bool:
    return depth > 1 if move == RIGHT else more_ahead


@inlined
def best_move(weights: Weights, hidden: Floats, depth: int, more_ahead: bool) -> int:
    best, most = RIGHT, -np.inf
    for move in range(MOVES):
        value = score(weights, hidden, move)
        if value > most and allowed(move, depth, more_ahead):
            best, most = move, value
    return best


@inlined
def first_label_output(move: int) -> int:
    return MOVES + (move - LEFT) * LABELS


@inlined
def best_label(weights: Weights, hidden: Floats, move: int) -> int:
    best, most = 0, -np.inf
    if move != SHIFT:
        for label in range(1, LABELS):
            value = score(weights, hidden, first_label_output(move) + label)
            if value > most:
                best, most = label, value
    return best


@inlined
def apply(trees: Trees, depth: int, following: int, move: int, label: int) -> tuple[int, int]:
    """Make a move. Returns the new depth of the stack and the new next token."""
    if move == SHIFT:
        trees.stack[depth] = following
        return depth + 1, following + 1
    child = trees.stack[depth - 1]
    head = following if move == LEFT else trees.stack[depth - 2]
    outer = _OUTER_LEFT if move == LEFT else _OUTER_RIGHT
    trees.head[child], trees.label[child] = head, label
    trees.children[head, outer + 1] = trees.children[head, outer]
    trees.children[head, outer] = label
    return depth - 1, following
