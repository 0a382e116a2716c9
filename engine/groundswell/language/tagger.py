"""The step that runs the compact network."""

from functools import cached_property
from pathlib import Path
from types import MappingProxyType

import numpy as np

from groundswell.annotations import Batch, Resource, Table
from groundswell.errors import GroundswellError
from groundswell.language import network
from groundswell.language.analysis import (
    ENTITY_FEATURES,
    TAG_FEATURES,
    TAGGER,
    Analysis,
    AnalysisWriter,
    Names,
    add_entities,
)
from groundswell.language.name_spans import name_spans
from groundswell.language.sections import line_breaks_before, section_openings
from groundswell.language.tokens import with_strings


class Tagger(Resource):
    """Gives each Token its tag, root and dependency, and finds sentences and named entities."""

    needs = ("Token",)
    makes = ("Sentence", "Entity")
    features = MappingProxyType({"Token": TAG_FEATURES, "Entity": ENTITY_FEATURES})

    def __init__(self, *, model: Path | None = None, rules: Path | None = None) -> None:
        self._folder = network.SHIPPED if model is None else Path(model)
        self._writer = AnalysisWriter(TAGGER, rules)
        weights = [self._folder / name for name in network.FILES]
        for path in weights:
            if not path.is_file():
                raise GroundswellError(f"{self._folder} is not a tagger's model: it has no {path.name}.")
        self.files = [*weights, *self._writer.files]

    @cached_property
    def _network(self) -> network.Network:
        return network.Network(self._folder)

    def __call__(self, batch: Batch) -> None:
        tokens = with_strings(batch, batch.get("Token"))
        if not len(tokens):
            add_entities(batch, Table.of())
            return
        pool, model = batch.pool, self._network
        labels = model.label(_text(batch, tokens))
        first, last, kind = name_spans(labels.name)
        names = Names(first, last, pool.encode(model.kinds)[kind])
        category, dep = pool.encode(model.tags)[labels.tag], pool.encode(model.deps)[labels.dep]
        self._writer.write(batch, Analysis(tokens, category, dep, labels.head, labels.opens_sentence, names))


def _text(batch: Batch, tokens: Table) -> network.Text:
    return network.Text(
        batch.pool,
        tokens.column("string"),
        space_after=tokens.end != np.roll(tokens.start, -1),
        opens_line=line_breaks_before(batch, tokens.start) > 0,
        opens_section=section_openings(batch, tokens.start, tokens.end),
    )
