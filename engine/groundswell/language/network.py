"""Running the tagger's network.

Its matrix products are in integers with fixed scales, and no layer reads across a section's edge, so a token's
labels do not depend on what else is in the batch.
"""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from groundswell.annotations import Flags, Floats, Ints, Pool
from groundswell.errors import GroundswellError
from groundswell.language import parser
from groundswell.language.features import VECTORS, neighbours, spacing_rows, word_rows
from groundswell.language.name_spans import best_labels, continues_name
from groundswell.language.sections import runs_of_sections

SHIPPED = Path(__file__).parent / "model"
FILES = WORDS_FILE, CONTEXT_FILE, TABLES_FILE = "words.onnx", "context.onnx", "tables.npz"

_PART = 250_000
"""About how many tokens' distinct words are held as vectors at once."""
_BLOCK = 400
"""About how many tokens are run at once: few enough to stay in the processor's cache."""
_LINE_BREAK_BONUS = 3.0
"""Added to the log odds that a sentence starts. The network cannot see line breaks."""


class Text(NamedTuple):
    """Tokens as the network takes them."""

    pool: Pool
    string: Ints
    space_after: Flags
    opens_line: Flags
    opens_section: Flags

    def part(self, rows: slice) -> "Text":
        return Text(
            self.pool, self.string[rows], self.space_after[rows], self.opens_line[rows], self.opens_section[rows]
        )


class Labels(NamedTuple):
    tag: Ints
    opens_sentence: Flags
    name: Ints
    head: Ints  # As a distance.
    dep: Ints


class Network:
    def __init__(self, folder: Path = SHIPPED) -> None:
        try:
            self._words, self._context = _session(folder / WORDS_FILE), _session(folder / CONTEXT_FILE)
            with np.load(folder / TABLES_FILE) as tables:
                self._vocabulary = tables["vocabulary"]
                self._parser = parser.Weights(*(tables[name] for name in parser.Weights._fields))
                self.tags: list[str] = tables["tags"].tolist()
                self.deps: list[str] = tables["deps"].tolist()
                self.kinds: list[str] = tables["kinds"].tolist()
                self._distances: list[int] = tables["distances"].tolist()
        except Exception as error:  # ONNX Runtime's errors have no common class.
            raise GroundswellError(f"Cannot load the tagger's model from {folder}: {error}") from None

    def label(self, text: Text) -> Labels:
        parts = (text.part(rows) for rows in runs_of_sections(text.opens_section, _PART))
        return Labels(*map(np.concatenate, zip(*chain.from_iterable(map(self._blocks, parts)), strict=True)))

    def _blocks(self, text: Text) -> Iterator[Labels]:
        distinct = text.pool.distinct(text.string)
        rows = word_rows(text.pool.decode(distinct), self._vocabulary)
        [words] = self._words.run(None, {"vectors": rows[:, :VECTORS], "hashes": rows[:, VECTORS:]})
        place = np.empty(len(text.pool), np.int32)
        place[distinct] = np.arange(len(distinct))
        spacing = spacing_rows(text.space_after, text.opens_section)
        for part in runs_of_sections(text.opens_section, _BLOCK):
            own_words = words.take(place[text.string[part]], axis=0)
            yield self._block(own_words, spacing[part], text.opens_line[part], text.opens_section[part])

    def _block(self, words: Floats, spacing: Ints, opens_line: Flags, opens_section: Flags) -> Labels:
        windows = {f"window{d}": neighbours(opens_section, d) for d in self._distances}
        tags, names, starts, vectors = self._context.run(None, {"words": words, "spacing": spacing, **windows})
        name = best_labels(names, opens_section)
        likely_start = starts[:, 0] + _LINE_BREAK_BONUS * opens_line > 0
        opens_sentence = opens_section | (likely_start & ~continues_name(name))
        head, dep = parser.parse(vectors.reshape(-1, parser.WIDTH), opens_sentence, self._parser)
        return Labels(tags.argmax(1), opens_sentence, name, head - np.arange(len(head)), dep)


def _session(path: Path) -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # It would keep a plan for every size of input.
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
