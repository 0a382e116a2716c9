import itertools
from datetime import timedelta

import numpy as np
import pytest

from groundswell.events.bursts import Burst, detect, merge
from groundswell.events.kleinberg import Run, transition_costs, viterbi
from groundswell.events.timelines import Calendar, Timeline

WEEKS = 100


@pytest.mark.parametrize("seed", range(40))
def test_viterbi_finds_the_cheapest_of_all_paths(seed):
    chance = np.random.default_rng(seed)
    costs = chance.normal(0, 3, (chance.integers(1, 6), 5))
    transitions = transition_costs(np.arange(-2, 3), chance.uniform(0, 4))

    def total(path):
        return sum(transitions[old, new] + costs[n, new] for n, (old, new) in enumerate(itertools.pairwise([2, *path])))

    cheapest = min(itertools.product(range(5), repeat=len(costs)), key=total)
    assert tuple(viterbi(costs, transitions, 2)) == cheapest


def test_leaving_the_base_costs_by_the_level_and_returning_is_free():
    assert transition_costs(np.arange(-1, 3), 2).tolist() == [[0, 0, 2, 4], [2, 0, 2, 4], [2, 0, 0, 2], [2, 0, 0, 0]]


def events(seed, rates=6, means=0.2, volume=200, spread=0.3, numbers=None):
    """The events of a target with `rates` posts a week, scored around `means`."""
    chance = np.random.default_rng(seed)
    bins = np.repeat(np.arange(WEEKS), chance.poisson(np.broadcast_to(rates, WEEKS)))
    scores = np.clip(chance.normal(np.broadcast_to(means, WEEKS)[bins], spread), -1, 1)
    numbers = np.arange(WEEKS) if numbers is None else numbers
    calendar = Calendar(timedelta(weeks=1), numbers, np.broadcast_to(volume, WEEKS).astype(float))
    return detect(Timeline(calendar, bins, scores))


def changed(usual, value, first=40, stop=44):
    series = np.full(WEEKS, float(usual))
    series[first:stop] = value
    return series


def test_steady_series_rarely_give_an_event():
    assert sum(bool(events(seed)) for seed in range(200)) <= 6


@pytest.mark.parametrize(
    ("change", "types"),
    [
        ({"means": changed(0.3, -0.4)}, {"Opinion-", "Negative+"}),
        ({"means": changed(-0.3, 0.4)}, {"Opinion+", "Positive+"}),
        ({"means": changed(0.0, 0.9)}, {"Opinion+", "Subjectivity+"}),
        ({"rates": changed(6, 40)}, {"Frequency+", "Positive+", "Negative+"}),
        ({"rates": changed(30, 1)}, {"Frequency-", "Positive-"}),
    ],
)
def test_a_planted_change_is_one_event_with_its_types(change, types):
    [event] = events(1, **change)
    assert set(event.types) >= types
    assert abs(event.first - 40) <= 1 and abs(event.stop - 44) <= 1


def test_a_change_may_start_in_the_first_bin():
    assert [(event.first, event.stop) for event in events(1, rates=changed(6, 40, 0, 3))] == [(0, 3)]


def test_more_crawling_is_no_event():
    assert events(1, rates=changed(6, 60), volume=changed(200, 2000)) == []


def test_an_event_does_not_span_a_long_gap_between_crawls():
    numbers = np.arange(WEEKS) + 50 * (np.arange(WEEKS) >= 42)
    before, after = events(1, rates=changed(6, 40), numbers=numbers)
    assert (before.stop, after.first) == (42, 42)


@pytest.mark.parametrize(
    ("second", "expected"), [((6, 14), [(0, 14)]), ((7, 15), [(0, 8), (7, 15)]), ((3, 4), [(0, 8)])]
)
def test_bursts_merge_from_a_quarter_of_overlap(second, expected):
    merged = merge([Burst("Opinion", Run(0, 8, False, 9.0)), Burst("Negative", Run(*second, True, 5.0))])
    assert [(event.first, event.stop) for event in merged] == expected
    assert [name for event in merged for name in event.types] == ["Opinion-", "Negative+"]
