"""Precision, recall and F1, with the errors behind them."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import mean
from typing import NamedTuple

NO_RULE = "(nothing found)"


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


@dataclass
class Tally:
    """The counts for one annotation type or one label. A partial match counts in the lenient score only."""

    gold: int = 0
    found: int = 0
    correct: int = 0
    partial: int = 0

    @property
    def strict(self) -> Score:
        return self._score(self.correct)

    @property
    def lenient(self) -> Score:
        return self._score(self.correct + self.partial)

    def _score(self, hits: int) -> Score:
        return Score(hits / max(self.found, 1), hits / max(self.gold, 1), 2 * hits / max(self.found + self.gold, 1))


class Mistake(NamedTuple):
    place: str
    text: str
    cause: str


@dataclass
class Evaluation:
    documents: int = 0
    tallies: dict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    mistakes: dict[str, list[Mistake]] = field(default_factory=lambda: defaultdict(list))
    """By the rule that is behind them."""

    @property
    def micro(self) -> Tally:
        return Tally(*(sum(vars(tally)[name] for tally in self.tallies.values()) for name in vars(Tally())))

    def macro(self, *, lenient: bool = False) -> Score:
        """The mean over the types or labels that the gold has."""
        scores = [tally.lenient if lenient else tally.strict for tally in self.tallies.values() if tally.gold]
        return Score(*(mean(column) for column in zip(*scores or [Score(0, 0, 0)], strict=True)))
