"""Reading GATE's `.def` and `.lst` files."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from groundswell.errors import GroundswellError
from groundswell.files import read_text

DEF_FEATURES = ("majorType", "minorType", "language")


class Meaning(NamedTuple):
    """The annotation that an entry makes."""

    type: str
    features: tuple[tuple[str, str], ...]


@dataclass
class Lists:
    """Entries in the order read. Entries that make the same annotation share one meaning."""

    separator: str
    encoding: str
    texts: list[str] = field(default_factory=list)
    meaning_of: list[int] = field(default_factory=list)
    list_of: list[int] = field(default_factory=list)
    meanings: dict[Meaning, int] = field(default_factory=dict)
    names: list[str] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)

    @classmethod
    def read(cls, path: Path, feature_separator: str | None, encoding: str) -> "Lists":
        # GATE's dialogs cannot take a tab, so it is customary to spell it out.
        lists = cls((feature_separator or "").replace("\\t", "\t"), encoding, files=[path])
        for number, line in numbered_lines(path, encoding):
            if not line.lstrip().startswith("#"):
                lists._read_list(path, number, line.split(":", 4))
        return lists

    def _read_list(self, definition: Path, number: int, fields: list[str]) -> None:
        separator = self.separator
        name, where = fields[0].strip().replace("\\", "/"), f"{definition}:{number}"
        path = definition.parent / name
        if len(fields) < 2:
            raise GroundswellError(f"{where}: a line names a list and its major type, as in '{name}:sentiment'.")
        if not path.is_file():
            raise GroundswellError(f"{where}: there is no list {path}.")
        type_name = "".join(fields[4:]).strip() or "Lookup"
        shared = dict(zip(DEF_FEATURES, fields[1:4], strict=False))
        known: dict[str, int] = {}
        for line_number, line in numbered_lines(path, self.encoding):
            text, _, written = line.partition(separator) if separator else (line, "", "")
            if written not in known:
                features = shared | _features(written, separator, f"{path}:{line_number}")
                meaning = Meaning(type_name, tuple(sorted(features.items())))
                known[written] = self.meanings.setdefault(meaning, len(self.meanings))
            if text:
                self.texts.append(text)
                self.meaning_of.append(known[written])
        self.list_of += [len(self.names)] * (len(self.texts) - len(self.list_of))
        self.names.append(name)
        self.files.append(path)


def numbered_lines(path: Path, encoding: str) -> Iterator[tuple[int, str]]:
    lines = enumerate(read_text(path, encoding).split("\n"), 1)
    return ((number, line) for number, line in lines if line.strip())


def _features(written: str, separator: str, where: str) -> dict[str, str]:
    features = {}
    for part in filter(str.strip, written.split(separator) if written else ()):
        name, equals, value = part.partition("=")
        if not equals:
            raise GroundswellError(
                f"{where}: '{part}' follows the feature separator {separator!r} but is not name=value. "
                "If the separator is part of the entry, choose another feature_separator."
            )
        if name.strip() and value.strip():
            features[name.strip()] = value.strip()
    return features
