"""Driving the kernel over a batch."""

from collections.abc import Sequence

import numpy as np

from groundswell.annotations import Flags, Ints
from groundswell.annotations.arrays import ints
from groundswell.grammar import kernel
from groundswell.grammar.automaton import Automaton, Entry
from groundswell.grammar.layout import Layout
from groundswell.grammar.places import Runaway

BUFFERS = {
    kernel.FRAMES_FULL: "frames",
    kernel.CHOICES_FULL: "choices",
    kernel.MEMO_FULL: "memo",
    kernel.TRAIL_FULL: "trail",
}
FAILURES = {
    kernel.RUNAWAY: "it tried too many ways to match. Bound its gaps, as in ({Token})[0,10]",
    kernel.EXPLOSION: "it makes an explosive number of matches. Use control = appelt, or bound its repetition",
}


def start_scan(automaton: Automaton, layout: Layout, style: int, entries: Sequence[Entry] = ()) -> "Scan":
    """Work out where the lookarounds hold, and set up a scan for `entries`, by default the automaton's rules."""
    for flags, (entry, behind) in zip(layout.text.looks, automaton.looks, strict=True):
        Scan(automaton, layout, [entry], kernel.BEHIND if behind else kernel.AHEAD, flags).run()
    return Scan(automaton, layout, entries or automaton.entries, style, np.zeros(0, dtype=bool))


class Scan:
    def __init__(
        self, automaton: Automaton, layout: Layout, entries: Sequence[Entry], style: int, flags: Flags
    ) -> None:
        self._program, self._text, self._entries, self._style = automaton.program, layout.text, entries, style
        tokens, self._trail = len(layout.text.tree), 0
        self.work = kernel.Work(
            state=np.zeros(1, kernel.STATE),
            rules=np.array([(entry.edges, 0, 0, entry.root) for entry in entries], kernel.RULE),
            may_start=layout.may_start(entries),
            cursor=ints(np.append(0, layout.text.last_group + 1)[:-1]),
            changed=np.zeros(len(layout.text.last_group), np.int32),
            flags=flags,
            frames=np.zeros(64, kernel.FRAME),
            choices=np.zeros(256, np.int32),
            memo=np.zeros(1024, kernel.MEMO),
            trail=np.zeros(64 + len(layout.start) // 4, kernel.TRAIL),
            frontier=np.zeros((2, tokens), np.int32),
            seen=np.zeros(tokens, np.int64),
        )

    @property
    def finished(self) -> bool:
        return np.array_equal(self.work.cursor, self._text.last_group)

    @property
    def resume(self) -> Ints:
        """The offset at which each document will go on."""
        return self._text.group_start[self.work.cursor]

    @property
    def effort(self) -> Ints:
        """The steps that each rule has taken."""
        steps: Ints = self.work.rules["spent_before"] + self.work.rules["spent"]
        return steps

    def run(self, live: bool = False) -> kernel.Records:
        """The annotations on each path that fires, as `kernel.TRAIL` rows, for some more of the batch.

        With `live`, the caller shows the layout what the matches made before it asks for more.
        """
        state = self.work.state[0]
        state["document"] = state["matches"] = state["trail"] = 0
        state["round"] += live
        while (status := kernel.scan(self._program, self._text, self.work, self._style, live)) in BUFFERS:
            self._enlarge(BUFFERS[status])
        if status in FAILURES:
            raise Runaway(FAILURES[status], self._entries[state["rule"]].place, int(state["document"]))
        if live:
            self._check_total(int(state["trail"]))
        return self.work.trail[: state["trail"]]

    def _check_total(self, trail: int) -> None:
        """The kernel's limits hold for one visit to a document, and a live scan makes many."""
        self._trail += trail
        size, rule = len(self._text.members), int(np.argmax(self.effort))
        documents = len(self._text.last_group)
        too_long = (
            self.effort[rule] > kernel.FREE_WORK * documents + kernel.WORK_PER_EDGE * self._entries[rule].edges * size
        )
        if too_long or self._trail > kernel.FREE_TRAIL * documents + kernel.TRAIL_PER_ANNOTATION * size:
            cause = FAILURES[kernel.RUNAWAY if too_long else kernel.EXPLOSION]
            raise Runaway(cause, self._entries[rule].place, int(np.argmax(self.work.cursor != self._text.last_group)))

    def _enlarge(self, name: str) -> None:
        old = getattr(self.work, name)
        new = np.zeros(4 * len(old), old.dtype)
        if name == "trail":
            new[: len(old)] = old
        self.work = self.work._replace(**{name: new})
        # The attempt starts again, and should not be charged twice.
        self.work.rules["spent"] //= 2
