"""From a grid of cells, as in a CSV file or a sheet, to rows of named values."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from groundswell.sources.columns import Named, count_roles
from groundswell.sources.items import Unusable
from groundswell.sources.lines import Line, encode_row

HEADER_SEARCH = 50
"""The header is among this many rows."""


class Cells(NamedTuple):
    number: int
    offset: int
    values: Sequence[Any] | Unusable


class Header(NamedTuple):
    """The better of two is the greater."""

    roles: int  # none if no column is the text
    width: int
    place: int
    cells: Sequence[str]


def find_header(rows: Sequence[Cells], named: Named) -> Header:
    """The row that names the text and most other roles, under any titles. Failing that, the first of the widest."""
    best, widest = Header(0, 0, 0, ()), 0
    for place, row in enumerate(rows[:HEADER_SEARCH]):
        if isinstance(row.values, Unusable):
            continue
        cells = ["" if _is_empty(value) else str(value).strip() for value in row.values]
        filled = [cell for cell in cells if cell]
        roles = count_roles((cell for cell in filled if len(cell) < 200), named)
        if roles == 1 and widest >= max(len(filled), 2):  # a value such as "comment", under the real header
            roles = 0
        if filled and (roles, len(cells) if roles else len(filled)) > best[:2]:
            best = Header(roles, len(cells) if roles else len(filled), place, cells)
        widest = max(widest, len(filled))
    return best


def grid_rows(grid: Iterable[Cells], named: Named, *, aligned: bool) -> Iterator[Line]:
    """`aligned` says that a value cannot have slipped into another column, as it can in a CSV file."""
    rest = iter(grid)
    first = list(islice(rest, HEADER_SEARCH))
    header = find_header(first, named)
    names = _distinct(header.cells)
    for number, offset, values in chain(first[header.place + bool(names) :], rest):
        if isinstance(values, Unusable):
            yield Line(number, offset, values)
        elif not aligned and not all(map(_is_empty, values[len(names) :])):
            problem = f"the row has more cells than the header ({len(values)}, not {len(names)}); quote its text"
            yield Line(number, offset, Unusable(problem))
        elif not all(map(_is_empty, values)):
            own = names if len(values) <= len(names) else _distinct([*names, *[""] * (len(values) - len(names))])
            row = {name: None if _is_empty(value) else value for name, value in zip(own, values, strict=False)}
            yield Line(number, offset, encode_row(row))


def _distinct(cells: Sequence[str]) -> list[str]:
    """A column without a name of its own is named by its place, so that its values are kept."""
    names: dict[str, None] = {}
    for place, cell in enumerate(cells, 1):
        names[cell if cell and cell not in names else f"{cell} (column {place})".lstrip()] = None
    return list(names)


def _is_empty(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())
