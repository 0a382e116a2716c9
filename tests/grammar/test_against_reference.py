"""The kernel against a plain matcher that lists every path, on seeded random grammars and documents."""

import itertools
import random
from collections import Counter
from typing import NamedTuple

import pytest

from groundswell import Grammar
from helpers import annotation, apply

TYPES = "ABC"
LENGTH = 9


class Mark(NamedTuple):
    start: int
    end: int
    number: int
    type: str
    k: int


class Path(NamedTuple):
    position: int
    steps: int
    bound: tuple  # (label, mark) pairs


class Seen(NamedTuple):
    visible: list
    everything: list  # grows with the phase's own output

    def at(self, position):
        nearest = min((mark.start for mark in self.visible if mark.start >= position), default=None)
        return [mark for mark in self.visible if mark.start == nearest]


# Each random pattern is its source and a function from a path to the paths that go on from it, best first.


def random_test(chance, type):
    k, other = chance.randrange(2), chance.choice(TYPES + "M")

    def context(holds, wanted):
        return lambda mark, seen: any(o.type == other and holds(mark, o) for o in seen.everything) == wanted

    def inside(inner, outer):
        return outer.start <= inner.start and inner.end <= outer.end

    source, test = chance.choice(
        [
            *[("", lambda mark, seen: True)] * 5,
            (f".k == {k}", lambda mark, seen: mark.k == k),
            (f".k != {k}", lambda mark, seen: mark.k != k),
            (f" within {other}", context(inside, True)),
            (f" notWithin {other}", context(inside, False)),
            (f" contains {other}", context(lambda mark, o: inside(o, mark), True)),
            (f" notContains {other}", context(lambda mark, o: inside(o, mark), False)),
        ]
    )
    return type + source, lambda mark, seen: mark.type == type and test(mark, seen)


def random_element(chance, labels):
    required = [random_test(chance, type) for type in chance.sample(TYPES, chance.choice([1, 1, 1, 1, 1, 2, 0]))]
    forbidden = [random_test(chance, chance.choice(TYPES))] if not required or chance.random() < 0.15 else []

    def paths(path, seen):
        here = sorted(seen.at(path.position), key=lambda mark: (mark.type, mark.end, mark.number))
        if not any(test(mark, seen) for _, test in forbidden for mark in here):
            choices = [[mark for mark in here if test(mark, seen)] for _, test in required] or [here]
            for marks in itertools.product(*choices):
                bound = tuple((label, mark) for mark in marks for label in labels)
                yield Path(max(mark.end for mark in marks), path.steps + 1, path.bound + bound)

    return "{" + ", ".join([s for s, _ in required] + [f"!{s}" for s, _ in forbidden]) + "}", paths


def random_look(chance):
    source, inner = random_pattern(chance, 1, (), labelling=False, own_output=False)
    behind, negated = chance.random() < 0.5, chance.random() < 0.5

    def paths(path, seen):
        seen = Seen(seen.visible, [mark for mark in seen.everything if mark.type != "M"])
        if behind:
            starts = {mark.start for mark in seen.visible}
            ends = (found.position for start in starts for found in inner(Path(start, 0, ()), seen))
            holds = any(seen.at(end) == seen.at(path.position) for end in ends)
        else:
            holds = any(inner(path, seen))
        return [path] if holds != negated else []

    return f"(?{'<' * behind}{'!' if negated else '='} {source})", paths


def random_pattern(chance, depth, labels, labelling=True, own_output=True):
    """A pattern that always takes at least one annotation."""
    kind = chance.choice(["series", "series", "choice", "repeat", "label", "look"]) if depth else "element"
    if kind == "element" or (kind == "label" and not labelling):
        while "M" in (element := random_element(chance, labels))[0] and not own_output:
            pass
        return element
    inner = (*labels, label := chance.choice("xy")) if kind == "label" else labels
    source, first = random_pattern(chance, chance.randrange(depth), inner, labelling, own_output)
    other, second = random_pattern(chance, chance.randrange(depth), labels, labelling, own_output)
    if kind == "label":
        return f"({source}):{label}", first
    if kind == "choice":
        return f"({source} | {other})", lambda path, seen: [*first(path, seen), *second(path, seen)]
    if kind == "look":
        other, second = random_look(chance)
    if kind == "repeat":
        written, least, most = chance.choice([("*", 0, 99), ("+", 1, 99), ("?", 0, 1), ("[2]", 2, 2), ("[1,3]", 1, 3)])
        # GATE counts ((A)+)+ as one way to match a run, which a recursive matcher does not.
        written, most = (
            ("[0,2]", 2) if most == 99 and ("*" in other or "+" in other or "?" in other) else (written, most)
        )
        other, second = f"({other}){written}", repeated(second, 0 if written == "[0,2]" else least, most)
    if chance.random() < 0.5:
        source, first, other, second = other, second, source, first
    return f"({source} {other})", lambda path, seen: [end for half in first(path, seen) for end in second(half, seen)]


def repeated(part, least, most):
    def paths(path, seen, done=0):
        longer = [end for step in part(path, seen) for end in paths(step, seen, done + 1)] if done < most else []
        return longer + [path] * (done >= least)

    return paths


class Rule(NamedTuple):
    source: str
    paths: object
    priority: int
    labels: list


def random_rule(chance, number):
    source, paths = random_pattern(chance, 3, ("m",))
    labels, priority, guard = [label for label in "xy" if f":{label}" in source], chance.randrange(2), ""
    if labels and chance.random() < 0.5:
        guard, unguarded = f"where :{labels[0]}.A.k == :m.B.k", paths

        def paths(path, seen):
            return [p for p in unguarded(path, seen) if first_k(p, labels[0], "A") == first_k(p, "m", "B") != "none"]

    actions = "".join(f", :{label}.L = {{rule = {number}, label = {label}}}" for label in labels)
    source = f"Rule: R{number} Priority: {priority} ({source}):m {guard} --> :m.M = {{rule = {number}}}{actions}"
    return Rule(source, paths, priority, labels)


def first_k(path, label, type):
    return next((mark.k for own, mark in path.bound if own == label and mark.type == type), "none")


def reference(rules, control, inputs, marks):
    seen = Seen([mark for mark in marks if mark.type in inputs], list(marks))
    made, position = Counter(), 0
    while here := seen.at(position):
        start = here[0].start
        found = [(n, path) for n, rule in enumerate(rules) for path in rule.paths(Path(start, 0, ()), seen)]
        if control not in ("brill", "all") and found:
            counting = control != "appelt"
            found = [min(found, key=lambda m: (m[1].steps * counting, -m[1].position, -rules[m[0]].priority, m[0]))]
        for number, path in found:
            for label in ["m", *rules[number].labels]:
                if own := [mark for name, mark in path.bound if name == label]:
                    made[number, label, min(mark.start for mark in own), max(mark.end for mark in own)] += 1
            seen.everything.append(Mark(start, path.position, 0, "M", 0))
        if found and control == "once":
            break
        position = max(path.position for _, path in found) if found and control != "all" else start + 1
    return made


def random_marks(chance):
    starts = sorted(chance.randrange(LENGTH) for _ in range(chance.randrange(11)))
    return [
        Mark(start, min(start + chance.choice([1, 1, 1, 2, 4]), LENGTH), n, chance.choice("AABBC"), chance.randrange(2))
        for n, start in enumerate(starts)
    ]


@pytest.mark.parametrize("control", ["appelt", "brill", "all", "first", "once"])
def test_the_kernel_agrees_with_the_reference(control):
    matches = 0
    for seed in range(200):
        chance = random.Random(f"{control} {seed}")
        rules, inputs = (
            [random_rule(chance, n) for n in range(chance.randint(1, 3))],
            chance.choice(["ABC", "ABC", "AB"]),
        )
        source = f"Phase: P Input: {' '.join(inputs)} Options: control = {control}\n" + "\n".join(
            r.source for r in rules
        )
        cases = [random_marks(chance) for _ in range(6)]
        documents = (
            {"text": "x" * LENGTH, "annotations": [annotation(m.type, m.start, m.end, k=m.k) for m in marks]}
            for marks in cases
        )
        for marks, document in zip(cases, apply(Grammar(source), *documents), strict=True):
            made = [a for a in document.annotations() if a.type in "ML"]
            found = Counter((a.features["rule"], a.features.get("label", "m"), a.start, a.end) for a in made)
            assert found == reference(rules, control, inputs, marks), (seed, source, marks)
            matches += len(made)
    assert matches > 300
