"""The functions and operators of expressions, on single values. None is a missing value."""

import math
import operator
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import regex

from groundswell.grammar.comparisons import (
    ORDERINGS,
    REGEX_OPERATORS,
    REGEX_SECONDS,
    as_number,
    as_text,
    compare,
    normal_form,
)
from groundswell.grammar.java_regex import compile_java

MANY = 99
DIGITS = 10  # so that 0.1 * 3 is 0.3


class Builtin(NamedTuple):
    run: Callable[..., Any]
    fewest: int
    most: int


def is_true(value: Any) -> bool:
    return bool(normal_form(value)) and normal_form(value) != "false"


def _numeric(function: Callable[..., Any]) -> Callable[..., Any]:
    def run(*values: Any) -> Any:
        numbers = [as_number(value) for value in values]
        try:
            result = None if None in numbers else function(*numbers)
        except (ArithmeticError, ValueError):
            return None
        if isinstance(result, float):
            return round(result, DIGITS) + 0.0 if math.isfinite(result) else None
        return result

    return run


def _textual(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *values: None if None in values else function(*map(as_text, values))


def _round(number: float, digits: float | None = None) -> float:
    """Halves go up, as in Java."""
    scale = 10.0 ** int(digits or 0)
    return math.floor(number + 0.5) if digits is None else math.floor(round(number * scale, 6) + 0.5) / scale


def _substring(text: Any, first: Any, stop: Any = 2**31) -> str | None:
    first, stop = as_number(first), as_number(stop)
    return None if None in (text, first, stop) else as_text(text)[int(first) : int(stop)]


def _replace(text: str, pattern: str, replacement: str) -> str:
    def fill(match: regex.Match[str]) -> str:
        groups = dict(enumerate((match[0], *match.groups())))
        return regex.sub(r"\\(.)|\$(\d)", lambda m: m[1] or groups.get(int(m[2])) or "", replacement)

    return compile_java(pattern).sub(fill, text, timeout=REGEX_SECONDS)


def _extract(text: str, pattern: str) -> str | None:
    match = compile_java(pattern).search(text, timeout=REGEX_SECONDS)
    return match[min(1, match.re.groups)] if match else None


FUNCTIONS = {
    "+": Builtin(_numeric(operator.add), 2, 2),
    "-": Builtin(_numeric(lambda a, b=None: -a if b is None else a - b), 1, 2),
    "*": Builtin(_numeric(operator.mul), 2, 2),
    "/": Builtin(_numeric(operator.truediv), 2, 2),
    **{name: Builtin(partial(compare, name), 2, 2) for name in ("==", "!=", *ORDERINGS, *REGEX_OPERATORS)},
    "and": Builtin(lambda *values: all(map(is_true, values)), 2, MANY),
    "or": Builtin(lambda *values: any(map(is_true, values)), 2, MANY),
    "not": Builtin(lambda a: not is_true(a), 1, 1),
    "if": Builtin(lambda test, then, otherwise=None: then if is_true(test) else otherwise, 2, 3),
    "default": Builtin(lambda *values: next((v for v in values if v is not None), None), 2, MANY),
    "exists": Builtin(lambda value: value is not None, 1, 1),
    "number": Builtin(as_number, 1, 1),
    "abs": Builtin(_numeric(abs), 1, 1),
    "sign": Builtin(_numeric(lambda a: (a > 0) - (a < 0)), 1, 1),
    "round": Builtin(_numeric(_round), 1, 2),
    "min": Builtin(_numeric(min), 2, MANY),
    "max": Builtin(_numeric(max), 2, MANY),
    "clamp": Builtin(_numeric(lambda a, low=-1.0, high=1.0: max(low, min(high, a))), 1, 3),
    "concat": Builtin(lambda *values: "".join(as_text(v) for v in values if v is not None), 1, MANY),
    "lower": Builtin(_textual(str.lower), 1, 1),
    "upper": Builtin(_textual(str.upper), 1, 1),
    "capitalise": Builtin(_textual(lambda text: text[:1].upper() + text[1:]), 1, 1),
    "trim": Builtin(_textual(str.strip), 1, 1),
    "length": Builtin(_textual(len), 1, 1),
    "substring": Builtin(_substring, 2, 3),
    "replace": Builtin(_textual(_replace), 3, 3),
    "extract": Builtin(_textual(_extract), 2, 2),
}
REGEX_FUNCTIONS = ("replace", "extract", *REGEX_OPERATORS)
"""Their second argument is a regular expression."""


def _of_numbers(function: Callable[[list[Any]], Any], empty: Any = None) -> Callable[[list[Any]], Any]:
    def run(values: list[Any]) -> Any:
        numbers = [number for number in map(as_number, values) if number is not None]
        return _numeric(lambda: function(numbers))() if numbers else empty

    return run


SUMMARIES: dict[str, Callable[[list[Any]], Any]] = {
    "count": len,
    "sum": _of_numbers(sum, 0),
    "mean": _of_numbers(lambda numbers: sum(numbers) / len(numbers)),
    "lowest": _of_numbers(min),
    "highest": _of_numbers(max),
    "first": lambda values: values[0] if values else None,
    "last": lambda values: values[-1] if values else None,
    "join": lambda values: " ".join(map(as_text, values)) if values else None,
}
"""Functions of the values that many annotations have for one feature, in text order."""
