import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundswell import GroundswellError
from groundswell.opinions import Aggregator
from groundswell.opinions.aggregation import LEVELS
from helpers import annotation, apply

AGGREGATE = Aggregator(levels=list(LEVELS))


def aggregates(document):
    batch = apply(AGGREGATE, {"text": "another"}, document)
    return [a for a in batch[1].annotations("Opinion") if a.features.get("type", "individual") != "individual"]


def scored(*scores):
    opinions = [annotation("Opinion", n, n + 1, score=score, target="Obama") for n, score in enumerate(scores)]
    return {a.features["type"]: a.features for a in aggregates({"text": "x" * len(scores), "annotations": opinions})}


def test_the_papers_example():
    for level in ("document", "documentTarget"):
        features = scored(0.5, 0.5, -0.5)[level]
        assert (round(features["score"], 3), round(features["scoreStdDev"], 3)) == (0.167, 0.577)
        assert features["polarity"] == "positive"
    assert "target" not in scored(0.5)["document"]


@given(st.lists(st.floats(-1, 1), min_size=1, max_size=9))
def test_mean_and_sample_deviation_whatever_the_order(scores):
    features = scored(*scores)["document"]
    assert features["score"] == pytest.approx(statistics.mean(scores), abs=2e-6)
    assert features["scoreStdDev"] == pytest.approx(statistics.stdev(scores) if len(scores) > 1 else 0, abs=2e-6)
    assert scored(*reversed(scores))["document"] == features


def test_scores_that_cancel_are_neutral():
    assert scored(0.1, 0.2, -0.3)["document"]["polarity"] == "neutral"


def test_each_level_groups_by_its_own_unit():
    text = "aa bb\n\ncc\n\ndd\n\nee\n\nff"
    posts = [
        annotation("Story", 0, 9),
        *(annotation("Comment", s, s + 2, author=a) for s, a in ((11, "p"), (15, "q"), (19, "p"))),
    ]
    sentences = [annotation("Sentence", start, start + 2) for start in (0, 3, 7)]
    scores = {0: 1.0, 3: 0.0, 7: -1.0, 11: 0.25, 15: -0.5, 19: 0.75}
    opinions = [annotation("Opinion", s, s + 1, score=x, target="T" if x > 0.5 else None) for s, x in scores.items()]
    found = aggregates({"text": text, "annotations": posts + sentences + opinions})

    def level(name, key=lambda a: a.text):
        return {key(a): a.features["score"] for a in found if a.features["type"] == name}

    comments = {"dd": 0.25, "ee": -0.5, "ff": 0.75}
    assert level("sentence") == {"aa": 1.0, "bb": 0.0, "cc": -1.0, **comments}
    assert level("paragraph") == {"aa bb": 0.5, "cc": -1.0, **comments}
    assert level("post") == {"aa bb\n\ncc": 0.0, **comments}
    assert level("author", lambda a: a.features["holder"]) == {"p": 0.5, "q": -0.5}
    assert level("commentSet") == {"dd\n\nee\n\nff": 0.166667}
    assert level("documentTarget", lambda a: a.features["target"]) == {"T": 0.875}
    assert level("document") == {text: 0.083333}


def test_running_twice_adds_nothing():
    batch = apply(AGGREGATE, {"text": "x", "annotations": [annotation("Opinion", 0, 1, score=0.5)]})
    once = batch.to_dicts()
    AGGREGATE(batch)
    assert batch.to_dicts() == once


@pytest.mark.parametrize("score", [None, "high", 1.5])
def test_a_score_outside_the_scale_is_refused(score):
    with pytest.raises(GroundswellError, match="a number from -1 to 1"):
        scored(score)
