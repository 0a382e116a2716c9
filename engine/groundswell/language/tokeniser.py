"""The step that finds tokens."""

from functools import cached_property
from itertools import chain
from types import MappingProxyType

import numpy as np

from groundswell.annotations import Batch, Ints, Resource
from groundswell.annotations.arrays import ints
from groundswell.jit import kernel
from groundswell.language.pieces import PieceCutter, find_pieces
from groundswell.language.tokens import TOKEN_FEATURES, TOKENISER, token_table


class Tokeniser(Resource):
    """Makes a Token of every word, number and mark, in place of any that the batch had."""

    makes = ("Token",)
    features = MappingProxyType({"Token": TOKEN_FEATURES})

    @cached_property
    def _cutter(self) -> PieceCutter:
        return PieceCutter()

    def __call__(self, batch: Batch) -> None:
        start, end = find_pieces(batch.characters)
        pieces, places = batch.distinct_covered(start, end)
        cuts = self._cutter.cut(pieces)
        bounds = ints(np.cumsum([0, *map(len, cuts)]))
        lengths = np.fromiter(chain.from_iterable(cuts), np.int32)
        batch.put("Token", token_table(batch, *_lay_out(start, places, bounds, lengths), TOKENISER))


@kernel
def _lay_out(piece_start: Ints, places: Ints, bounds: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """The tokens' spans. Distinct piece `i` has tokens of `lengths[bounds[i]:bounds[i + 1]]`."""
    count = 0
    for place in places:
        count += bounds[place + 1] - bounds[place]
    start, end, row = np.empty(count, np.int32), np.empty(count, np.int32), 0
    for piece in range(len(places)):
        offset = piece_start[piece]
        for index in range(bounds[places[piece]], bounds[places[piece] + 1]):
            start[row], end[row] = offset, offset + lengths[index]
            offset = end[row]
            row += 1
    return start, end
