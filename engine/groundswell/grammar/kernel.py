"""The matcher: one Numba kernel that walks a phase's automaton over a batch.

A state of the automaton is an *atom*: one annotation to bind, or one thing to check. A position in the text is
a *group*: the visible annotations that share a start. From each group where a rule could start, `_explore` goes
depth first through the (atom, group) pairs, twice. The first walk finds the best outcome and remembers it for
every pair, for later starts too, so the time is linear in the text however ambiguous the rule is. The second
follows only the paths that fire, and records them.

The kernel allocates nothing. When a buffer is full it returns, and `matcher` enlarges it and calls again.
"""

from typing import Any, NamedTuple

import numpy as np

from groundswell.annotations import Flags, Ints
from groundswell.jit import inlined, lean_kernel

Records = Any  # a NumPy record array
Record = Any


def _record(wide: str, narrow: str) -> np.dtype[Any]:
    return np.dtype([(name, "i8") for name in wide.split()] + [(name, "i4") for name in narrow.split()], align=True)


# Kinds of atom.
ROOT, BIND, LOOK, COMPARE, LENGTH, SAME_TEXT, CONTAINS, WITHIN, OVERLAPS, PATH = range(10)
# Styles of scan. The last two flag the groups where a lookaround holds.
APPELT, APPELT_TIES, BRILL, ALL, FIRST, ONCE, AHEAD, BEHIND = range(8)
# Why the kernel returned.
DONE, PAUSED, RUNAWAY, EXPLOSION, FRAMES_FULL, CHOICES_FULL, MEMO_FULL, TRAIL_FULL = range(8)
# Outcomes of a comparison. An operator is the sum of those that it accepts.
LESS, EQUAL, GREATER, UNORDERED = 1, 2, 4, 8

NONE = -1
DEAD = 1 << 30
FREE_WORK, WORK_PER_EDGE = 50_000_000, 8
FREE_TRAIL, TRAIL_PER_ANNOTATION = 10_000_000, 20
TRAIL_BETWEEN_ACTIONS = 2_000_000
MOST_MEMO, MOST_PROBES = 1 << 23, 24

# `labels`, `watched` (the labels that a guard reads), `source` and `target` are bit sets.
# `first:stop` are the atom's vetoes, path steps or two operands, as its kind has it.
ATOM = _record("labels watched source target", "kind condition first stop edge edge_stop negated accepts advances")
RULE = _record("edges spent spent_before", "root")
CONDITION = _record("bit", "first stop")  # annotation `i` in first:stop passes if bit `bit + i` of `truth` is set
STEP = _record("", "condition down optional repeats")
OPERAND = _record("label cell", "first stop")
FRAME = _record("signature", "atom annotation group steps end own_end edge choice choice_stop base cost reach")
MEMO = _record("signature", "atom group cost reach round")
TRAIL = _record("labels", "match rule annotation taken")  # not taken: labelled by `where`, outside the match
STATE = _record("budget trail_limit stamp", "round floor document start rule matches trail pending goal_steps goal_end")


class Program(NamedTuple):
    """A compiled phase."""

    atoms: Records
    edges: Ints
    vetoes: Ints
    steps: Records


class Text(NamedTuple):
    """A batch as one phase sees it. Annotations of all types are numbered in one run."""

    start: Ints
    end: Ints
    outer: Ints  # how far back the nearest annotation of its type with a later end is, or else past the first
    members: Ints  # the visible annotations, group by group
    group_first: Ints
    group_start: Ints
    last_group: Ints  # of each document: an empty one at its end
    conditions: Records
    truth: Ints
    looks: Flags
    operands: Records
    cells: Ints  # the operands' values, as rank * 4 + family; for a label's span, the literal's number or characters
    characters: Ints
    tree: Ints  # for each token: head, first dependent, next sibling; tokens are numbered first


class Work(NamedTuple):
    state: Records
    rules: Records
    may_start: Ints  # for each group, a bit for each rule
    cursor: Ints  # for each document, the next group to try
    changed: Ints  # for each document, the offset before which its own output may have changed an answer
    flags: Flags
    frames: Records
    choices: Ints
    memo: Records
    trail: Records
    frontier: Ints
    seen: Ints


@inlined
def _passes(text: Text, number: int, annotation: int) -> bool:
    condition = text.conditions[number]
    if not condition.first <= annotation < condition.stop:
        return False
    bit = condition.bit + annotation
    return bool(text.truth[bit >> 3] >> (bit & 7) & 1)


@inlined
def _search(values: Ints, low: int, high: int, wanted: int) -> int:
    """The first place in low:high whose value is at least `wanted`."""
    while low < high:
        middle = (low + high) >> 1
        if values[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low


@inlined
def _group_after(text: Text, group: int, end: int) -> int:
    stride = 1
    while group + stride < len(text.group_start) and text.group_start[group + stride] < end:
        group, stride = group + stride, stride * 2
    return _search(text.group_start, group + 1, min(group + stride, len(text.group_start)), end)


@inlined
def _offer(work: Work, stop: int, annotation: int) -> int:
    """Push a choice. Past the buffer's end it only counts, and `_explore` notices."""
    if stop < len(work.choices):
        work.choices[stop] = annotation
    return stop + 1


@inlined
def _offer_members(program: Program, text: Text, work: Work, atom: Record, group: int, base: int) -> int:
    stop = base
    for place in range(text.group_first[group], text.group_first[group + 1]):
        if atom.condition == NONE or _passes(text, atom.condition, text.members[place]):
            stop = _offer(work, stop, text.members[place])
    for veto in range(atom.first, atom.stop if stop > base else atom.first):
        for place in range(text.group_first[group], text.group_first[group + 1]):
            if _passes(text, program.vetoes[veto], text.members[place]):
                return base
    return stop


@inlined
def _span(program: Program, text: Text, work: Work, top: int, label: int) -> tuple[int, int]:
    """The text that a label covers on the current path. Its end is 0 if it is unbound."""
    start, end = 1 << 31, 0
    for depth in range(1, top + 1):
        frame = work.frames[depth]
        if program.atoms[frame.atom].labels & label and frame.annotation != NONE:
            start, end = min(start, text.start[frame.annotation]), max(end, text.end[frame.annotation])
    work.rules[work.state[0].rule].spent += top
    return start, end


@inlined
def _cell(program: Program, text: Text, work: Work, top: int, operand: Record) -> int:
    if operand.label == 0:
        return int(text.cells[operand.cell])
    for depth in range(1, top + 1):
        frame = work.frames[depth]
        bound = program.atoms[frame.atom].labels & operand.label
        if bound and operand.first <= frame.annotation < operand.stop:
            cell = int(text.cells[operand.cell + frame.annotation])
            if cell != NONE:
                return cell
    return NONE


@inlined
def _compare_spans(program: Program, text: Text, work: Work, top: int, atom: Record) -> int:
    literal = text.operands[atom.first + 1]
    start, end = _span(program, text, work, top, atom.source)
    other, other_end = (
        _span(program, text, work, top, atom.target) if atom.target else (literal.cell, literal.cell + literal.stop)
    )
    if end == 0 or (atom.target and other_end == 0):
        return UNORDERED
    if atom.kind == LENGTH:
        length = other_end - other if atom.target else text.cells[other]
        return LESS if end - start < length else GREATER if end - start > length else EQUAL
    if end - start != other_end - other:
        return UNORDERED
    while start < end and text.characters[start] == (text.characters[other] if atom.target else text.cells[other]):
        start, other = start + 1, other + 1
    return EQUAL if start == end else UNORDERED


@inlined
def _compare(program: Program, text: Text, work: Work, top: int, atom: Record) -> int:
    if atom.kind != COMPARE:
        return _compare_spans(program, text, work, top, atom)
    left = _cell(program, text, work, top, text.operands[atom.first])
    right = _cell(program, text, work, top, text.operands[atom.first + 1])
    work.rules[work.state[0].rule].spent += top
    if left == NONE or right == NONE or left & 3 != right & 3:
        return UNORDERED
    return LESS if left < right else GREATER if left > right else EQUAL


@inlined
def _related(kind: int, start: int, end: int, other_start: int, other_end: int) -> bool:
    if kind == CONTAINS:
        return start <= other_start < end and other_end <= end
    if kind == OVERLAPS:
        return other_start < end and start < other_end
    return other_start <= start and end <= other_end


@inlined
def _offer_related(text: Text, work: Work, atom: Record, start: int, end: int, base: int, stop: int) -> int:
    """Push, in text order, the annotations that pass the atom's condition and stand in its relation to start:end."""
    condition, earlier = text.conditions[atom.condition], stop
    first = _search(text.start, condition.first, condition.stop, start) if atom.kind == CONTAINS else condition.first
    other = _search(text.start, first, condition.stop, end if atom.kind in (CONTAINS, OVERLAPS) else start + 1) - 1
    while other >= first:
        work.rules[work.state[0].rule].spent += 1
        related = _related(atom.kind, start, end, text.start[other], text.end[other])
        if related and _passes(text, atom.condition, other) and not _offered(work, base, earlier, other):
            stop = _offer(work, stop, other)
        # If it ends too early, so do all between it and its outer annotation.
        other -= 1 if related or atom.kind == CONTAINS else text.outer[other]
    for place in range((stop - earlier) // 2 if stop <= len(work.choices) else 0):
        low, high = earlier + place, stop - 1 - place
        work.choices[low], work.choices[high] = work.choices[high], work.choices[low]
    return stop


@inlined
def _offered(work: Work, base: int, stop: int, annotation: int) -> bool:
    """Whether a path has reached the annotation through another token. The latest are the likeliest."""
    place = min(stop, len(work.choices)) - 1
    while place >= base and work.choices[place] != annotation:
        place -= 1
    return place >= base


@inlined
def _visit(work: Work, side: int, count: int, token: int) -> int:
    if work.seen[token] == work.state[0].stamp:
        return count
    work.seen[token], work.frontier[side, count] = work.state[0].stamp, token
    return count + 1


@inlined
def _step_from(text: Text, work: Work, step: Record, side: int, count: int, token: int) -> int:
    if not step.down:
        head = text.tree[token, 0]
        return _visit(work, side, count, head) if head != NONE and _passes(text, step.condition, token) else count
    child = text.tree[token, 1]
    while child != NONE:
        if _passes(text, step.condition, child):
            count = _visit(work, side, count, child)
        child = text.tree[child, 2]
    return count


@inlined
def _follow_path(program: Program, text: Text, work: Work, atom: Record, start: int, end: int) -> int:
    """Leave in frontier[0], in text order, the tokens outside start:end that the path reaches from it."""
    first = _search(text.end, 0, len(text.tree), start + 1)
    stop = _search(text.start, first, len(text.tree), end)
    side, count = 0, stop - first
    for place in range(count):
        work.frontier[0, place] = first + place
    for number in range(atom.first, atom.stop):
        step, reached = program.steps[number], 0
        work.state[0].stamp += 1
        for place in range(count):
            if step.optional:
                reached = _visit(work, 1 - side, reached, work.frontier[side, place])
            reached = _step_from(text, work, step, 1 - side, reached, work.frontier[side, place])
        place = 0
        while step.repeats and place < reached:
            reached = _step_from(text, work, step, 1 - side, reached, work.frontier[1 - side, place])
            place += 1
        work.rules[work.state[0].rule].spent += count + reached
        side, count = 1 - side, reached
    kept = 0
    for place in range(count):
        token, hole = work.frontier[side, place], kept
        if not first <= token < stop:
            while hole > 0 and work.frontier[0, hole - 1] > token:
                work.frontier[0, hole] = work.frontier[0, hole - 1]
                hole -= 1
            work.frontier[0, hole] = token
            kept += 1
    return kept


@inlined
def _offer_relations(program: Program, text: Text, work: Work, top: int, atom: Record, base: int) -> int:
    start, end = _span(program, text, work, top, atom.source)
    if end == 0:
        return base
    other_start, other_end = _span(program, text, work, top, atom.target) if atom.target else (0, 0)
    stop = base
    for place in range(_follow_path(program, text, work, atom, start, end) if atom.kind == PATH else 1):
        if atom.kind == PATH:
            start, end = int(text.start[work.frontier[0, place]]), int(text.end[work.frontier[0, place]])
        if not atom.target:
            stop = _offer_related(text, work, atom, start, end, base, stop)
        elif other_end and _related(atom.kind, start, end, other_start, other_end):
            return _offer(work, base, NONE)
    return stop


@inlined
def _offer_choices(program: Program, text: Text, work: Work, top: int, atom: Record) -> int:
    """Push the ways to enter `atom` from the top frame: annotations, or NONE for a check that holds."""
    frame = work.frames[top]
    if atom.kind == BIND:
        return _offer_members(program, text, work, atom, frame.group, frame.base)
    if atom.kind == LOOK:
        holds = text.looks[atom.condition, frame.group]
    elif atom.kind <= SAME_TEXT:
        holds = _compare(program, text, work, top, atom) & atom.condition != 0
    else:
        stop = _offer_relations(program, text, work, top, atom, frame.base)
        if atom.labels:
            return stop
        holds = stop > frame.base
    return _offer(work, frame.base, NONE) if holds != bool(atom.negated) else int(frame.base)


@inlined
def _open(frame: Record, atom: Record, base: int) -> None:
    frame.edge, frame.cost, frame.reach = atom.edge, DEAD, 0
    frame.base = frame.choice = frame.choice_stop = base


@inlined
def _enter(program: Program, text: Text, work: Work, top: int, counting: bool) -> None:
    """Fill the frame above `top` from its next choice."""
    frame, child = work.frames[top], work.frames[top + 1]
    child.atom, child.annotation = program.edges[frame.edge - 1], work.choices[frame.choice]
    frame.choice += 1
    atom = program.atoms[child.atom]
    child.own_end = text.end[child.annotation] if atom.kind == BIND else 0
    child.end = max(frame.end, child.own_end)
    child.group = _group_after(text, frame.group, child.end) if atom.advances else frame.group
    child.steps = frame.steps + (atom.advances if counting else 0)
    # What a guard will decide depends on the annotations that it reads, so they are part of the memo's key.
    child.signature = frame.signature
    if atom.watched:
        child.signature = _mix(_mix(frame.signature + atom.watched) + child.annotation)
    _open(child, atom, frame.choice_stop)


@inlined
def _mix(value: int) -> int:
    value = (value ^ value >> 31) * 0x2545F4914F6CDD1D
    return value ^ value >> 29


@inlined
def _slot(work: Work, frame: Record) -> int:
    """The frame's entry in the memo, or a free one, or NONE. Entries that the scan has left behind are free."""
    slot, state = _mix(frame.signature + frame.atom * 1_000_003 + frame.group * 0x9E3779B1), work.state[0]
    for probe in range(MOST_PROBES):
        place = (slot + probe) & (len(work.memo) - 1)
        group = work.memo[place].group
        if group == 0 or state.floor <= group <= state.start or _is_for(work.memo[place], frame):
            return int(place)
    return int(slot & (len(work.memo) - 1)) if len(work.memo) >= MOST_MEMO else NONE


@inlined
def _is_for(entry: Record, frame: Record) -> bool:
    return bool(entry.group == frame.group and entry.atom == frame.atom and entry.signature == frame.signature)


@inlined
def _remembers(text: Text, work: Work, entry: Record, frame: Record) -> bool:
    state = work.state[0]
    unchanged = entry.round == state.round or text.group_start[frame.group] >= work.changed[state.document]
    return bool(_is_for(entry, frame) and unchanged)


@inlined
def _absorb(frame: Record, child: Record, cost: int, reach: int) -> None:
    """Keep the better outcome: the fewest further steps, then the furthest end."""
    if cost != DEAD:
        cost, reach = cost + child.steps - frame.steps, max(reach, child.own_end)
        if cost < frame.cost or (cost == frame.cost and reach > frame.reach):
            frame.cost, frame.reach = cost, reach


@inlined
def _fires(state: Record, style: int, frame: Record, cost: int, reach: int) -> bool:
    if cost == DEAD or style in (BRILL, ALL):
        return cost != DEAD
    return bool(frame.steps + cost == state.goal_steps and max(frame.end, reach) == state.goal_end)


@inlined
def _record_match(program: Program, work: Work, top: int) -> int:
    state = work.state[0]
    if state.trail + top + 1 > len(work.trail):
        return EXPLOSION if state.trail > state.trail_limit else TRAIL_FULL
    for depth in range(top + 1):
        frame, entry = work.frames[depth], work.trail[state.trail]
        entry.labels, entry.annotation = program.atoms[frame.atom].labels, frame.annotation
        if entry.annotation != NONE:
            entry.match, entry.rule, entry.taken = state.matches, state.rule, frame.own_end > 0
            state.trail += 1
    state.matches += 1
    return EXPLOSION if state.trail > state.trail_limit else DONE


@inlined
def _explore(program: Program, text: Text, work: Work, style: int, recording: bool) -> int:
    """Walk the current rule from the current start. The first walk leaves its outcome in frames[0]."""
    state, top, counting = work.state[0], 0, style in (FIRST, ONCE, AHEAD)
    rule, frame = work.rules[state.rule], work.frames[0]
    frame.atom, frame.annotation, frame.group = rule.root, NONE, state.start
    frame.steps = frame.end = frame.signature = 0
    _open(frame, program.atoms[rule.root], 0)
    while True:
        frame = work.frames[top]
        rule.spent += 1
        if frame.choice < frame.choice_stop:
            if top + 2 > len(work.frames):
                return FRAMES_FULL
            _enter(program, text, work, top, counting)
            child = work.frames[top + 1]
            atom = program.atoms[child.atom]
            slot = _slot(work, child) if atom.advances and atom.edge < atom.edge_stop else NONE
            if slot != NONE and _remembers(text, work, work.memo[slot], child):
                known = work.memo[slot]
                if not (recording and _fires(state, style, child, known.cost, known.reach)):
                    _absorb(frame, child, known.cost, known.reach)
                    continue
            top += 1
            if atom.accepts and child.end > 0:
                child.cost = 0
                child.edge = atom.edge_stop if counting else child.edge
                if style == BEHIND:
                    work.flags[child.group] = True
                if recording and _fires(state, style, child, 0, 0):
                    status = _record_match(program, work, top)
                    if status != DONE or style in (APPELT, FIRST, ONCE):
                        return status
        elif frame.edge < program.atoms[frame.atom].edge_stop:
            if rule.spent > FREE_WORK + rule.edges * state.budget:
                return RUNAWAY
            frame.choice = frame.base
            frame.choice_stop = _offer_choices(program, text, work, top, program.atoms[program.edges[frame.edge]])
            frame.edge += 1
            if frame.choice_stop > len(work.choices):
                return CHOICES_FULL
        elif top == 0:
            return DONE
        else:
            atom = program.atoms[frame.atom]
            if atom.advances and atom.edge < atom.edge_stop and not recording:
                slot = _slot(work, frame)
                if slot == NONE:
                    return MEMO_FULL
                entry = work.memo[slot]
                entry.signature, entry.atom, entry.group = frame.signature, frame.atom, frame.group
                entry.cost, entry.reach, entry.round = frame.cost, frame.reach, state.round
            top -= 1
            _absorb(work.frames[top], frame, frame.cost, frame.reach)


@inlined
def _attempt(program: Program, text: Text, work: Work, style: int) -> int:
    """Try every rule at the current start, and record what fires. Rules come highest priority first."""
    state, winner = work.state[0], NONE
    state.goal_steps, state.goal_end = DEAD, 0
    for word in range(work.may_start.shape[1]):
        bits, rule = work.may_start[state.start, word], word * 32
        while bits:
            if bits & 1:
                state.rule = rule
                status, outcome = _explore(program, text, work, style, False), work.frames[0]
                alive = status == DONE and outcome.cost != DEAD
                if alive and (outcome.cost, -outcome.reach) < (state.goal_steps, -state.goal_end):
                    winner, state.goal_steps, state.goal_end = rule, outcome.cost, outcome.reach
                if alive and style in (BRILL, ALL):
                    status = _explore(program, text, work, style, True)
                if status != DONE:
                    return status
            bits, rule = bits >> 1, rule + 1
    if winner == NONE or style in (BRILL, ALL, AHEAD, BEHIND):
        return DONE
    state.rule = winner
    return _explore(program, text, work, style, True)


@inlined
def _may_start(work: Work, group: int) -> bool:
    bits = 0
    for word in range(work.may_start.shape[1]):
        bits |= work.may_start[group, word]
    return bits != 0


@inlined
def _scan_document(program: Program, text: Text, work: Work, style: int, live: bool) -> int:
    state = work.state[0]
    group, last = work.cursor[state.document], text.last_group[state.document]
    while group < last:
        if not _may_start(work, group):
            group += 1
            continue
        work.cursor[state.document] = state.start = group
        if live and text.group_start[group] < state.pending:
            work.changed[state.document] = max(work.changed[state.document], state.pending)
            return DONE  # until the actions of the matches that overlap this start have been applied
        matches, trail = state.matches, state.trail
        status = _attempt(program, text, work, style)
        if status != DONE:
            state.matches, state.trail = matches, trail
            return status
        state.pending = max(state.pending, state.goal_end)
        if style == AHEAD:
            work.flags[group] = state.goal_end > 0
        if state.goal_end == 0 or style in (ALL, AHEAD, BEHIND):
            group += 1
        else:
            group = last if style == ONCE else _group_after(text, group, state.goal_end)
    work.cursor[state.document] = last
    return DONE


@lean_kernel
def scan(program: Program, text: Text, work: Work, style: int, live: bool) -> int:
    """Go on from `state.document` to the last. With `live`, a document stops where it may see its own output."""
    state = work.state[0]
    while state.document < len(text.last_group):
        last = text.last_group[state.document]
        # A live scan comes back to earlier documents, and needs their part of the memo again.
        state.floor = text.last_group[state.document - 1] if live and state.document else 0
        if state.budget == 0 and work.cursor[state.document] < last:
            if state.trail > TRAIL_BETWEEN_ACTIONS:
                return PAUSED
            annotations = text.group_first[last] - text.group_first[work.cursor[state.document]]
            state.budget, state.pending = WORK_PER_EDGE * annotations, 0
            state.trail_limit = state.trail + FREE_TRAIL + TRAIL_PER_ANNOTATION * annotations
            for rule in range(len(work.rules)):
                work.rules[rule].spent_before += work.rules[rule].spent
                work.rules[rule].spent = 0
        status = _scan_document(program, text, work, style, live)
        if status != DONE:
            return status
        state.document, state.budget = state.document + 1, 0
    return DONE
