"""Clearing annotations that came with the input, as GATE's Document Reset does."""

from groundswell.annotations import Batch, Resource, Table


class Reset(Resource):
    def __init__(self, *, types: list[str], set: str = "") -> None:
        self.types, self.set, self.features = types, set, {}

    def __call__(self, batch: Batch) -> None:
        for name in self.types:
            batch.put(name, Table.of(), self.set)
