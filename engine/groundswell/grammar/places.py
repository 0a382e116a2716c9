"""Places in a grammar's source, and errors that point at them."""

from dataclasses import dataclass, field
from pathlib import Path

from groundswell.errors import GroundswellError

EXCERPT = 100


class GrammarError(GroundswellError):
    """A grammar cannot be loaded, or cannot be run on a document."""


@dataclass(frozen=True)
class Source:
    path: Path
    text: str = field(repr=False)


@dataclass(frozen=True)
class Place:
    source: Source
    offset: int

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.offset) + 1

    @property
    def column(self) -> int:
        return self.offset - self.source.text.rfind("\n", 0, self.offset)

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}:{self.column}"

    def describe(self, message: str) -> str:
        """The message after the place, then the source line with a caret under it."""
        before = min(self.column - 1, EXCERPT)
        line = self.source.text[self.offset - before : self.offset + EXCERPT].partition("\n")[0]
        shown = "".join(character if character.isprintable() else " " for character in line)
        return f"{self}: {message}\n    {shown}\n    {' ' * before}^"

    def error(self, message: str) -> GrammarError:
        return GrammarError(self.describe(message))


class Runaway(Exception):
    """Some part of a rule passed a limit on a document. The phase turns this into an error that names both."""

    def __init__(self, cause: str, place: Place, document: int) -> None:
        super().__init__(cause)
        self.place, self.document = place, document
