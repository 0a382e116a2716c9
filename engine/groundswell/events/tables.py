"""From a collection's posts and opinions to its `events` and `evidence`."""

import hashlib
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa

from groundswell.events.bursts import Event, detect
from groundswell.events.keywords import create_keywords
from groundswell.events.timelines import ORIGIN, Calendar, Timeline, bin_width

METHOD = "kleinberg"
LEAST_POSTS = 8
"""A target with opinions in fewer posts has no timeline."""
SCHEMA = pa.schema(
    {
        "id": pa.string(),
        "method": pa.string(),
        "target": pa.string(),
        "begins": pa.timestamp("us"),
        "ends": pa.timestamp("us"),
        "types": pa.list_(pa.string()),
        "strength": pa.float64(),
        "score": pa.float64(),
        "baseline": pa.float64(),
        "posts": pa.int64(),
    }
)


def create_event_tables(database: duckdb.DuckDBPyConnection) -> None:
    """Reads `posts` and `individual`."""
    calendar = _calendar(database)
    database.execute("""
        CREATE TABLE stances AS
        SELECT target, post AS post_id, document AS document_id, published, bin, exact_mean(score) AS score
        FROM individual JOIN dated ON post = dated.id WHERE target IS NOT NULL GROUP BY ALL
    """)
    rows = [
        _row(target, timeline, event)
        for target, timeline in _timelines(database, calendar)
        for event in detect(timeline)
    ]
    database.register("found_events", pa.Table.from_pylist(rows, SCHEMA))
    database.execute("""
        CREATE TABLE evidence AS
        SELECT id AS event_id, document_id, post_id, stances.score
        FROM found_events JOIN stances USING (target) WHERE published >= begins AND published < ends
    """)
    create_keywords(database)
    database.execute("""
        CREATE VIEW events AS
        SELECT found_events.*, coalesce(keywords, []) AS keywords, coalesce(keyword_weights, []) AS keyword_weights
        FROM found_events LEFT JOIN keywords USING (id)
    """)


def _calendar(database: duckdb.DuckDBPyConnection) -> Calendar:
    # A crawl's date says when the crawler came, not when anyone held the opinion. A copy is no one's new opinion.
    database.execute(
        "CREATE TABLE timed AS SELECT id, published FROM posts WHERE date_source <> 'crawl' AND copy_of IS NULL"
    )
    # The outer dates are left out of the span, since a few are always wrong.
    [(span, has_times)] = database.sql("""
        SELECT quantile_disc(published, 0.98) - quantile_disc(published, 0.02),
               avg(CAST(published <> date_trunc('day', published) AS INTEGER)) > 0.5
        FROM timed
    """).fetchall()
    width = bin_width(span or timedelta(), has_times)
    database.execute(f"""
        CREATE TABLE dated AS
        SELECT *, CAST(floor(epoch(published - TIMESTAMP '{ORIGIN}') / {width.total_seconds()}) AS BIGINT) AS bin
        FROM timed WHERE published IS NOT NULL
    """)
    bins = database.sql("SELECT bin, count(*) AS posts FROM dated GROUP BY bin ORDER BY bin").fetchnumpy()
    return Calendar(width, np.asarray(bins["bin"]), np.asarray(bins["posts"], dtype=float))


def _timelines(database: duckdb.DuckDBPyConnection, calendar: Calendar) -> Iterator[tuple[str, Timeline]]:
    targets = database.sql(f"""
        SELECT target, list(bin ORDER BY post_id), list(score ORDER BY post_id)
        FROM stances GROUP BY target HAVING count(*) >= {LEAST_POSTS}
    """)
    for target, bins, scores in targets.iter_rows():
        yield target, Timeline(calendar, np.searchsorted(calendar.numbers, bins), np.array(scores))


def _row(target: str, timeline: Timeline, event: Event) -> dict[str, Any]:
    begins, ends = timeline.calendar.interval(event.first, event.stop)
    inside = (timeline.bins >= event.first) & (timeline.bins < event.stop)
    score, baseline = (round(timeline.scores[own].mean(), 6) if own.any() else None for own in (inside, ~inside))
    return {
        "id": hashlib.sha256(f"{METHOD} {begins} {ends} {target}".encode()).hexdigest()[:20],
        "method": METHOD,
        "target": target,
        "begins": begins,
        "ends": ends,
        "types": event.types,
        "strength": round(event.strength, 3),
        "score": score,
        "baseline": baseline,
        "posts": int(inside.sum()),
    }
