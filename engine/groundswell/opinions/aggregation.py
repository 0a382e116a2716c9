"""Mean opinions over documents, targets and smaller units.

One piece of SQL does this for a batch and for a collection, where it runs after recaptures have been merged.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Literal, NamedTuple

import duckdb
import numpy as np
import pyarrow as pa

from groundswell.annotations import Batch, Resource, Table
from groundswell.opinions.individual import individual_opinions

Level = Literal["document", "documentTarget", "commentSet", "sentence", "paragraph", "post", "author"]


class Grouping(NamedTuple):
    keys: tuple[str, ...]  # besides the document
    condition: str = "true"


LEVELS: dict[Level, Grouping] = {
    "document": Grouping(()),
    "documentTarget": Grouping(("target",), "target IS NOT NULL"),
    "commentSet": Grouping((), "post_kind = 'comment'"),
    "sentence": Grouping(("post", "sentence_start", "sentence_stop")),
    "paragraph": Grouping(("post", "paragraph_start", "paragraph_stop")),
    "post": Grouping(("post",)),
    "author": Grouping(("author",), "author IS NOT NULL"),
}
FEATURES = {
    **{name: name for name in ("type", "score", "polarity", "target")},
    "scoreStdDev": "score_std_dev",
    "opinionCount": "opinion_count",
    "holder": "author",
}
"""An aggregate annotation's features, and the columns that they come from."""
DEFAULT_LEVELS: tuple[Level, ...] = ("document", "documentTarget", "commentSet", "post", "author")

# Sums of whole millionths are exact, so a result does not depend on the order in which rows arrive.
MACROS = """
    CREATE MACRO millionths(x) AS CAST(round(x * 1e6) AS BIGINT);
    CREATE MACRO exact_mean(x) AS round(sum(millionths(x)) / count(x)) / 1e6 + 0.0;
    CREATE MACRO exact_std_dev(x) AS coalesce(round(sqrt(
        (count(x) * sum(millionths(x) * millionths(x)) - sum(millionths(x)) * sum(millionths(x)))
        / nullif(CAST(count(x) AS HUGEINT) * (count(x) - 1), 0))) / 1e6, 0);
    CREATE MACRO polarity(x) AS CASE WHEN x > 0 THEN 'positive' WHEN x < 0 THEN 'negative' ELSE 'neutral' END;
"""


def aggregate_sql(levels: Sequence[Level], *extra: str) -> str:
    """A query over the table `individual`, with one row an aggregate. `extra` are more aggregate columns."""
    # Each opinion is repeated for every level, with the keys that the level does not group by set to null.
    users = {
        key: [level for level in LEVELS if key in LEVELS[level].keys] for own in LEVELS.values() for key in own.keys
    }
    keys = ", ".join(f"CASE WHEN type IN {own} THEN {key} END AS {key}" for key, own in users.items())
    conditions = " ".join(f"WHEN '{level}' THEN {grouping.condition}" for level, grouping in LEVELS.items())
    return f"""
        SELECT *, polarity(score) AS polarity FROM (
            SELECT type, document, {keys}, exact_mean(score) AS score, exact_std_dev(score) AS score_std_dev,
                   count(*) AS opinion_count, {", ".join(extra)}
            FROM (SELECT *, unnest(CAST({sorted(set(levels))} AS VARCHAR[])) AS type FROM individual)
            WHERE CASE type {conditions} END GROUP BY ALL
        )
    """


class Aggregator(Resource):
    """Adds an Opinion for each group of individual ones, with their mean and sample standard deviation."""

    needs = ("Opinion",)
    makes = ("Opinion",)

    def __init__(self, *, levels: Sequence[Level] = DEFAULT_LEVELS) -> None:
        self.levels = tuple(levels)
        self.features = {"Opinion": dict.fromkeys(FEATURES)}

    @cached_property
    def _database(self) -> duckdb.DuckDBPyConnection:
        return duckdb.connect(config={"threads": 1}).execute(MACROS)

    def __call__(self, batch: Batch) -> None:
        opinions, rows = individual_opinions(batch)
        if not len(opinions) or not self.levels:
            return
        aggregates = aggregate_sql(self.levels, "min(post_start) AS first", "max(post_stop) AS last")
        with self._database.cursor() as database:
            database.register("opinion_rows", rows)
            query = f"""
                WITH individual AS (SELECT *, post_start AS post FROM opinion_rows)
                SELECT *, coalesce(sentence_start, paragraph_start, first) AS start,
                          coalesce(sentence_stop, paragraph_stop, last) AS stop
                FROM ({aggregates}) ORDER BY type, target, author
            """
            found = database.sql(query).to_arrow_table()
        batch.put("Opinion", Table.concat([opinions, _annotations(batch, found)]))


def _annotations(batch: Batch, found: pa.Table) -> Table:
    features = {feature: batch.pool.encode(found[name].to_pylist()) for feature, name in FEATURES.items()}
    document = found["document"].to_numpy()
    whole = np.isin(features["type"], batch.pool.encode(["document", "documentTarget"]))
    start = np.where(whole, batch.bases[document], found["start"].to_numpy())
    end = np.where(whole, batch.bases[document + 1] - 1, found["stop"].to_numpy())
    return Table.of(start, end, features, rule=batch.pool.code("aggregate"))
