"""A batch's annotations as Arrow tables, and back. The texts are stored with the posts."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa

from groundswell.annotations import Batch, Ints, Table
from groundswell.annotations.arrays import gather, ints
from groundswell.annotations.trace import NO_TRACE
from groundswell.errors import GroundswellError

FEATURE = "feature:"
STEP_COLUMNS = ("rule", "start", "end", "score")


def store_annotations(batch: Batch, already: Mapping[tuple[str, str], Table]) -> dict[str, pa.Table]:
    """A numbered table for each set and type that differs from what is `already` stored, and their `index`."""
    changed = [key for key in {**already, **batch.tables} if batch.tables.get(key) is not already.get(key)]
    stored: dict[str, dict[str, Ints]] = {}
    for number, (set_name, type_name) in enumerate(changed):
        table = batch.get(type_name, set_name)
        # Gaps and lengths are small numbers, which compress far better than offsets.
        columns = {"gap": np.diff(table.start, prepend=np.int32(0)), "length": table.end - table.start}
        columns |= {"rule": ints(table.rule), **{FEATURE + name: codes for name, codes in table.features.items()}}
        if (table.trace != NO_TRACE).any():
            bounds, steps = batch.traces.histories(table.trace)
            columns["steps"] = np.diff(bounds)
            stored[f"steps-{number}"] = dict(zip(STEP_COLUMNS, map(ints, steps.T), strict=True))
        stored[f"annotations-{number}"] = columns
    # Only the values that these tables use are stored, each with its code.
    used = np.zeros(len(batch.pool), dtype=bool)
    for columns in stored.values():
        for name in filter(_holds_codes, columns):
            used[batch.pool.distinct(columns[name])] = True
    codes = np.flatnonzero(used)
    index = {"tables": changed, "features": batch.features, "values": batch.pool.decode(codes)}
    index_table = pa.table({"json": [to_json(index, strict=False)], "codes": [ints(codes)]})
    return {"index": index_table, **{name: pa.table(columns) for name, columns in stored.items()}}


def to_json(value: object, *, strict: bool = True) -> str:
    try:
        return json.dumps(value, default=str, allow_nan=not strict)
    except (TypeError, ValueError) as error:
        raise GroundswellError(
            f"A step made a feature that a collection cannot store, as it is not JSON: {error}."
        ) from None


def _holds_codes(column: str) -> bool:
    return column in ("rule", "score") or column.startswith(FEATURE)


def load_annotations(batch: Batch, read: Callable[[str], pa.Table]) -> None:
    index_table = read("index")
    index, codes = json.loads(index_table["json"][0].as_py()), index_table["codes"][0].values.to_numpy()
    batch.features[:] = index["features"]
    code = np.zeros(codes.max(initial=0) + 1, dtype=np.int32)
    code[codes] = batch.pool.encode(index["values"])

    def columns_of(name: str) -> dict[str, Ints]:
        table = read(name)
        arrays = {column: ints(table[column].to_numpy()) for column in table.column_names}
        return {column: gather(code, own) if _holds_codes(column) else own for column, own in arrays.items()}

    for number, (set_name, type_name) in enumerate(index["tables"]):
        columns = columns_of(f"annotations-{number}")
        features = {name.removeprefix(FEATURE): own for name, own in columns.items() if name.startswith(FEATURE)}
        start = np.cumsum(columns["gap"])
        table = Table.of(start, start + columns["length"], features).with_rules(columns["rule"])
        if "steps" in columns:
            steps = np.column_stack(list(columns_of(f"steps-{number}").values()))
            table = replace(table, trace=batch.traces.add_histories(np.cumsum([0, *columns["steps"]]), steps))
        batch.put(type_name, table, set_name)
