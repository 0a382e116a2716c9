"""SpaceToken annotations, for grammars that were written for GATE's tokeniser."""

import unicodedata

import numpy as np

from groundswell.annotations import Batch, Resource, Table


class Spaces(Resource):
    """One SpaceToken for each character of white space, as in ANNIE."""

    makes = ("SpaceToken",)

    def __init__(self) -> None:
        self.features = {"SpaceToken": {"string": None, "length": None, "kind": ("space", "control")}}

    def __call__(self, batch: Batch) -> None:
        pool, characters = batch.pool, batch.characters
        spaces = [code for code in np.flatnonzero(np.bincount(characters)).tolist() if chr(code).isspace()]
        start = np.setdiff1d(np.flatnonzero(np.isin(characters, spaces)), batch.bases[1:] - 1, assume_unique=True)
        string = batch.covered_codes(start, start + 1)
        kind = pool.apply(lambda space: "control" if unicodedata.category(space) == "Cc" else "space", string)
        features = {"string": string, "length": np.full(len(start), pool.code("1")), "kind": kind}
        batch.put("SpaceToken", Table.of(start, start + 1, features, rule=pool.code("spaces")))
