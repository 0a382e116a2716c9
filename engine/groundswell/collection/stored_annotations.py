"""A batch's annotations as Arrow tables, and back. The texts are stored with the posts."""

import json
from collections.abc import Mapping

import numpy as np
import pyarrow as pa

from groundswell.annotations import Batch, Table
from groundswell.annotations.trace import NO_TRACE

FEATURE = "feature:"


def store_annotations(batch: Batch) -> dict[str, pa.Table]:
    """One numbered table for each set and type, and `index`, which names those and holds the pool."""
    index = {
        "values": batch.pool.values,
        "features": batch.features,
        "tables": [(*key, bool((table.trace != NO_TRACE).any())) for key, table in batch.tables.items()],
    }
    stored = {"index": pa.table({"json": [json.dumps(index, default=str)]})}
    for number, table in enumerate(batch.tables.values()):
        # Gaps and lengths are small numbers, which compress far better than offsets.
        columns = {"gap": np.diff(table.start, prepend=np.int32(0)), "length": table.end - table.start}
        features = {FEATURE + name: codes for name, codes in table.features.items()}
        stored[str(number)] = pa.table({**columns, "rule": np.array(table.rule), **features})
    return stored


def load_annotations(batch: Batch, stored: Mapping[str, pa.Table]) -> None:
    index = json.loads(stored["index"]["json"][0].as_py())
    batch.features[:] = index["features"]
    code = batch.pool.encode(index["values"])
    for number, (set_name, type_name, traced) in enumerate(index["tables"]):
        columns = {name: stored[str(number)][name].to_numpy() for name in stored[str(number)].column_names}
        features = {name.removeprefix(FEATURE): code[own] for name, own in columns.items() if name.startswith(FEATURE)}
        start = np.cumsum(columns["gap"])
        table = Table.of(start, start + columns["length"], features).with_rules(code[columns["rule"]])
        batch.put(type_name, batch.traced(table) if traced else table, set_name)
