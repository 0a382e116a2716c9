"""The step that runs an installed spaCy pipeline in place of the tokeniser and the tagger."""

from collections.abc import Iterator
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from groundswell.annotations import Batch, Ints, Resource, Table
from groundswell.annotations.arrays import ints
from groundswell.errors import GroundswellError
from groundswell.language.analysis import (
    ENTITY_FEATURES,
    SPACY,
    TAG_FEATURES,
    Analysis,
    AnalysisWriter,
    Names,
    add_entities,
)
from groundswell.language.pieces import find_pieces, without_surrogates
from groundswell.language.sections import runs_of_sections, section_openings
from groundswell.language.tokens import TOKEN_FEATURES, token_table

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


class _Token(NamedTuple):
    length: int
    category: str | None
    dep: str | None
    head: int
    opens_sentence: bool
    opens_name: str | None  # Its kind.
    name_length: int


class SpacyPipeline(Resource):
    """Makes the annotations that the tokeniser and the tagger make, as far as the model has parts for them."""

    makes = ("Token", "Sentence", "Entity")
    features = MappingProxyType({"Token": TOKEN_FEATURES | TAG_FEATURES, "Entity": ENTITY_FEATURES})

    def __init__(self, *, model: str, rules: Path | None = None) -> None:
        self._model = str(model)
        self._writer = AnalysisWriter(SPACY, rules)
        weights = (p for p in _folder(self._model).rglob("*") if p.is_file() and p.suffix != ".pyc")
        self.files = [*sorted(weights), *self._writer.files]

    @cached_property
    def _pipeline(self) -> "Language":
        import spacy

        try:
            pipeline = spacy.load(self._model)
        except Exception as error:  # A pipeline's components can raise anything.
            raise GroundswellError(f"Cannot load the spaCy pipeline '{self._model}': {error}") from None
        pipeline.max_length = 2**31  # A section is short in tokens, which is what takes memory.
        return pipeline

    def __call__(self, batch: Batch) -> None:
        start, end = find_pieces(batch.characters)
        if not len(start):
            add_entities(batch, Table.of())
            return
        # Single spaces only, or spaCy would make tokens of the others and hang words on them.
        sections = runs_of_sections(section_openings(batch, start, end), 1)
        texts = (without_surrogates(" ".join(batch.covered(start[part], end[part]))) for part in sections)
        with self._pipeline.memory_zone():
            tokens = [token for document in self._pipeline.pipe(texts) for token in self._tokens(document)]
        self._writer.write(batch, _analysis(batch, tokens, start, end))

    def _tokens(self, document: "Doc") -> Iterator[_Token]:
        kinds = self._writer.name_rules.spacy_kinds
        names = {span.start: (kinds.get(span.label_), len(span)) for span in document.ents}
        for token in document:
            opens = token.i == 0 or bool(token.is_sent_start)
            syntax = token.tag_ or None, token.dep_ or None, token.head.i - token.i, opens
            yield _Token(len(token.text.replace(" ", "")), *syntax, *names.get(token.i, (None, 0)))


def _analysis(batch: Batch, rows: list[_Token], piece_start: Ints, piece_end: Ints) -> Analysis:
    lengths, categories, deps, heads, opens, kinds, name_lengths = zip(*rows, strict=True)
    tokens = token_table(batch, *_token_spans(ints(lengths), piece_start, piece_end), SPACY)
    encode = batch.pool.encode
    kind = encode(kinds)
    first = np.flatnonzero(kind)
    names = Names(first, first + ints(name_lengths)[first] - 1, kind[first])
    return Analysis(tokens, encode(categories), encode(deps), ints(heads), np.array(opens), names)


def _token_spans(lengths: Ints, piece_start: Ints, piece_end: Ints) -> tuple[Ints, Ints]:
    """Where tokens lie, given that they use up the pieces' characters in order."""
    used, piece_used = np.cumsum(lengths), np.cumsum(piece_end - piece_start)
    if used[-1] != piece_used[-1]:
        raise GroundswellError("This spaCy pipeline's tokeniser changes the text, so its tokens have no place.")
    shift = piece_end - piece_used
    start = used - lengths + shift[np.searchsorted(piece_used, used - lengths, "right")]
    return start, used + shift[np.searchsorted(piece_used, used)]


def _folder(model: str) -> Path:
    package = find_spec(model) if model.isidentifier() else None
    for folder in (Path(model), *map(Path, (package and package.submodule_search_locations) or ())):
        if (folder / "meta.json").is_file():
            return folder
    raise GroundswellError(
        f"There is no spaCy pipeline '{model}'. Give the name of an installed one, such as en_core_web_sm "
        "after `python -m spacy download en_core_web_sm`, or a folder that holds one."
    )
