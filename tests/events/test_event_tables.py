from datetime import datetime, timedelta

import pytest

from groundswell import run
from helpers import word_pipeline, write_rows

START = datetime(2020, 1, 6)


def stream(step):
    """Forty steady periods, with a scandal at Acme in the twentieth."""
    for period in range(40):
        day = START + period * step
        yield {"date": day, "text": f"It is a good Acme product, number {period}, said the reviewer."}
        yield from (
            {"date": day, "text": f"The reviewer wrote note {period} {n} about the weather."} for n in range(30)
        )
    words = ["recalled", "recalled", "recalls"] * 4
    for n, word in enumerate(words):
        extra = "rumours" if n < 4 else "ox 2020"
        yield {
            "date": START + 20 * step,
            "text": f"The bad Acme {word} batteries, said the reviewer, with {extra} ({n}).",
        }


@pytest.mark.parametrize("step", [timedelta(weeks=1), timedelta(days=1), timedelta(hours=1)])
def test_an_event_has_its_interval_scores_evidence_and_keywords(tmp_path, step):
    rows = [{**row, "date": row["date"].isoformat(), "language": "en"} for row in stream(step)]
    source = write_rows(tmp_path / "in.jsonl", rows)
    collection = run(source, tmp_path / "c", pipeline=word_pipeline(tmp_path), workers=1).collection
    [event] = collection.sql("FROM events").to_arrow_table().to_pylist()
    assert (event["target"], event["begins"], event["ends"]) == ("Acme", START + 20 * step, START + 21 * step)
    assert {"Opinion-", "Negative+", "Frequency+"} <= set(event["types"])
    assert (event["score"], event["baseline"], event["posts"]) == (pytest.approx(-5.5 / 13, abs=1e-6), 0.5, 13)
    # Real words for stems, and neither the target, stop words, short words, numbers nor words of under five posts.
    assert event["keywords"] == ["bad", "batteries", "recalled", "reviewer"]
    evidence = collection.sql("SELECT text FROM evidence JOIN posts ON id = post_id").fetchall()
    assert len(evidence) == 13 and all("Acme" in text for (text,) in evidence)
