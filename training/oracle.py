"""Teaching the parser: it makes its own moves, and learns in each state which would lose the fewest arcs.

This is Goldberg and Nivre's dynamic oracle. The parser's one layer is differentiated here, by hand, because
its states are known only as it runs.
"""

import numba
import numpy as np

from groundswell.annotations import Flags, Floats, Ints
from groundswell.jit import inlined
from groundswell.language import parser
from groundswell.language.parser import LABELS, LEFT, MARKS, MOVES, RIGHT, SHIFT, SLOTS, WIDTH, Trees, Weights


@numba.njit(fastmath={"reassoc", "contract"})
def gradients(
    vectors: Floats, opens_sentence: Flags, weights: Weights, head: Ints, label: Ints, importance: Floats
) -> tuple[Floats, Weights, Trees]:
    """The loss's gradients for `vectors` and `weights`, and the trees made. `head` holds the right rows."""
    size = len(head)
    trees, rows = parser.empty_trees(size), np.empty(SLOTS + MARKS, np.int32)
    hidden, back = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    errors, costs = np.empty(LABELS, np.float32), np.empty(MOVES, np.int64)
    to_vectors = np.zeros_like(vectors)
    to_weights = Weights(np.zeros_like(weights.marks), np.zeros_like(weights.outputs), np.zeros_like(weights.biases))
    following = 0
    while following < size:
        stop, depth, weight = parser.sentence_stop(opens_sentence, following), 0, importance[following]
        while following < stop or depth > 1:
            move, chosen = SHIFT, 0
            if depth:
                parser.describe(trees, depth, following, stop, rows)
                parser.activate(vectors, weights, rows, hidden)
                back[:] = 0
                _count_lost_arcs(trees.stack, depth, following, stop, head, costs)
                _move_errors(weights, hidden, costs, errors)
                _back_from_outputs(weights, to_weights, hidden, 0, errors[:MOVES], weight, back)
                move = parser.best_move(weights, hidden, depth, following < stop)
                chosen = parser.best_label(weights, hidden, move)
                top = trees.stack[depth - 1]
                if move != SHIFT and head[top] == (following if move == LEFT else trees.stack[depth - 2]):
                    first = parser.first_label_output(move)
                    _label_errors(weights, hidden, first, label[top], errors)
                    _back_from_outputs(weights, to_weights, hidden, first, errors, weight, back)
                _back_from_hidden(hidden, back, rows, to_vectors, to_weights.marks)
            depth, following = parser.apply(trees, depth, following, move, chosen)
    return to_vectors, to_weights, trees


_FORBIDDEN = 10_000


@inlined
def _count_lost_arcs(stack: Ints, depth: int, following: int, stop: int, head: Ints, costs: Ints) -> None:
    top, second = stack[depth - 1], stack[depth - 2] if depth > 1 else -1
    orphans = 0
    for token in range(following, stop):
        orphans += head[token] == top
    top_head = stop if head[top] == top else head[top]  # The root's head lies beyond the sentence.
    costs[RIGHT] = orphans + (top_head >= following)
    costs[LEFT] = orphans + (top_head == second or top_head > following)
    costs[SHIFT] = 0
    if following < stop:
        for place in range(depth):
            costs[SHIFT] += head[stack[place]] == following
            costs[SHIFT] += head[following] == stack[place] and place < depth - 1
        # The root must be at the bottom of the stack.
        costs[SHIFT] += head[following] == following
    for move in range(MOVES):
        if not parser.allowed(move, depth, following < stop):
            costs[move] = _FORBIDDEN


@inlined
def _move_errors(weights: Weights, hidden: Floats, costs: Ints, errors: Floats) -> None:
    """The gradient of minus the log of the probability of all the cheapest moves."""
    least, everything, cheapest = min(costs[SHIFT], costs[LEFT], costs[RIGHT]), 1e-30, 1e-30
    for move in range(MOVES):
        errors[move] = _exp(parser.score(weights, hidden, move)) * (costs[move] != _FORBIDDEN)
        everything += errors[move]
        cheapest += errors[move] * (costs[move] == least)
    for move in range(MOVES):
        errors[move] = errors[move] / everything - errors[move] / cheapest * (costs[move] == least)


@inlined
def _label_errors(weights: Weights, hidden: Floats, first: int, right: int, errors: Floats) -> None:
    total = 0.0
    for label in range(LABELS):
        errors[label] = _exp(parser.score(weights, hidden, first + label))
        total += errors[label]
    for label in range(LABELS):
        errors[label] = errors[label] / total - (label == right)


@inlined
def _exp(value: float) -> float:
    return np.exp(np.float32(min(max(value, -60.0), 60.0)))


@inlined
def _back_from_outputs(
    weights: Weights, to_weights: Weights, hidden: Floats, first: int, errors: Floats, weight: float, back: Floats
) -> None:
    for index in range(len(errors)):
        error, output = np.float32(errors[index] * weight), first + index
        if abs(error) > 1e-4:
            to_weights.biases[output] += error
            for unit in range(WIDTH):
                to_weights.outputs[output, unit] += error * hidden[unit]
                back[unit] += error * weights.outputs[output, unit]


@inlined
def _back_from_hidden(hidden: Floats, back: Floats, rows: Ints, to_vectors: Floats, to_marks: Floats) -> None:
    for unit in range(WIDTH):
        back[unit] *= hidden[unit] > 0
    for index in range(SLOTS + MARKS):
        row, table = rows[index], to_vectors if index < SLOTS else to_marks
        if row >= 0:
            for unit in range(WIDTH):
                table[row, unit] += back[unit]
