"""The distinct feature values of a batch."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from groundswell.annotations.arrays import Flags, Ints, gather, held, ints, sorted_distinct

MISSING = 0
"""The code of a feature that an annotation does not have. Its value is None."""


def _key(value: Any) -> object:
    # In a dict, 1, 1.0 and True are one key, and a list is none.
    return value if type(value) is str else (type(value), repr(value))


class Pool:
    """Gives each distinct value a code. A feature is a column of these codes."""

    def __init__(self) -> None:
        self.values: list[Any] = [None]
        self._codes: dict[object, int] = {_key(None): MISSING}

    def __len__(self) -> int:
        return len(self.values)

    def code(self, value: Any) -> int:
        if isinstance(value, np.generic):
            value = value.item()
        code = self._codes.setdefault(_key(value), len(self.values))
        if code == len(self.values):
            self.values.append(value)
        return code

    def find(self, value: Any) -> int:
        """The value's code, or -1 if the batch has never held it."""
        return self._codes.get(_key(value), -1)

    def encode(self, values: Iterable[Any]) -> Ints:
        """The codes of some values. A NumPy array is encoded once per distinct value."""
        if isinstance(values, np.ndarray) and values.dtype != object:
            distinct, places = np.unique(values, return_inverse=True)
            return self.encode(distinct.tolist())[places]
        return ints([self.code(value) for value in values])

    def decode(self, codes: Ints) -> list[Any]:
        values = self.values
        return [values[code] for code in codes.tolist()]

    def distinct(self, codes: Ints) -> Ints:
        """The codes that a column holds, in order."""
        return sorted_distinct(codes) if len(codes) * 64 < len(self) else held(ints(codes), len(self))

    def spread(self, function: Callable[[Any], Any], codes: Ints, dtype: type) -> Any:
        """An array of `function(value)` for a column, calling it once per distinct value."""
        distinct = self.distinct(codes)
        results: Any = np.zeros(len(self), dtype=dtype)
        results[distinct] = [function(value) for value in self.decode(distinct)]
        return results[codes] if results.dtype == object else gather(results, ints(codes))

    def test(self, predicate: Callable[[Any], bool], codes: Ints) -> Flags:
        flags: Flags = self.spread(predicate, codes, bool)
        return flags

    def apply(self, function: Callable[..., Any], *columns: Ints) -> Ints:
        """The codes of `function(*values)` for each row, calling it once per distinct row."""
        if len(columns) == 1:
            return ints(self.spread(lambda value: self.code(function(value)), columns[0], np.int32))
        combination = columns[0].astype(np.int64)
        for column in columns[1:]:
            combination = np.unique(combination, return_inverse=True)[1] * len(self) + column
        _, examples, places = np.unique(combination, return_index=True, return_inverse=True)
        return self.encode(map(function, *(self.decode(column[examples]) for column in columns)))[places]
