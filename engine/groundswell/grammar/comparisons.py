"""How one value compares with another: GATE's way in patterns, and the plain way everywhere else."""

import math
import operator
import re
import time
from collections.abc import Callable
from typing import Any

from groundswell.grammar.java_regex import compile_java
from groundswell.grammar.syntax import Literal

ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
REGEX_OPERATORS = ("=~", "==~", "!~", "!=~")
REGEX_SECONDS = 2.0
# Without a repeated group, nothing runs away on so short a text, and watching the clock costs more than matching.
SHORT_TEXT, REPEATED_GROUP = 12, re.compile(r"\)\s*[*+{]")
INTEGER = re.compile(r"[+-]?[0-9]{1,300}")
DECIMAL = re.compile(r"\s*([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)[fFdD]?\s*", re.ASCII)


def as_text(value: Any) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def gate_test(operator: str, literal: Literal) -> Callable[[Any], bool]:
    """The test `feature operator literal`. As in GATE, the literal's type decides how a feature is read."""
    if operator in REGEX_OPERATORS:
        return _regex_test(operator, as_text(literal))
    if operator in ORDERINGS:
        holds = ORDERINGS[operator]
        return lambda value: (own := _read_like(literal, value, True)) is not None and holds(own, literal)
    return lambda value: (_read_like(literal, value, False) == literal) == (operator == "==")


def _regex_test(operator: str, pattern: str) -> Callable[[Any], bool]:
    compiled = compile_java(pattern)
    find = compiled.fullmatch if operator in ("==~", "!=~") else compiled.search
    wanted, untimed, allowance = (
        not operator.startswith("!"),
        0 if REPEATED_GROUP.search(pattern) else SHORT_TEXT,
        REGEX_SECONDS,
    )

    def test(value: Any) -> bool:
        nonlocal allowance
        text = "" if value is None else value
        if type(text) is not str:
            return False
        if len(text) <= untimed:
            return (find(text) is not None) == wanted
        # The allowance is for all of a batch's values, and grows by far more than a sane pattern takes.
        began, allowance = (
            time.process_time(),
            min(allowance + 1e-3 + 1e-5 * len(text), REGEX_SECONDS + 1e-5 * len(text)),
        )
        try:
            found = find(text, timeout=max(allowance, 1e-3))
        except TimeoutError:
            raise TimeoutError(text) from None
        allowance -= time.process_time() - began
        return (found is not None) == wanted

    return test


def _read_like(literal: Literal, value: Any, ordering: bool) -> Any:
    """The value as the literal's type, or None."""
    if type(value) is type(literal):
        return value
    if type(value) is not str:
        return value if ordering and type(value) is int and type(literal) is float else None
    if type(literal) is bool:
        return None if ordering else value.lower() == "true"
    if type(literal) is int:
        return int(value) if INTEGER.fullmatch(value) else None
    return float(match[1]) if (match := DECIMAL.fullmatch(value)) else None


def as_number(value: Any) -> int | float | None:
    """A number, also from a string such as a gazetteer's features are."""
    if type(value) is str:
        if value[:1].isalpha():
            return None
        if INTEGER.fullmatch(value):
            return int(value)
        value = float(match[1]) if (match := DECIMAL.fullmatch(value)) and match[1] == value.strip() else None
    return value if type(value) is int or (type(value) is float and math.isfinite(value)) else None


def normal_form(value: Any) -> Any:
    """One spelling for values that `compare` takes to be equal."""
    if (number := as_number(value)) is not None:
        return int(number) if isinstance(number, float) and number.is_integer() else number
    return as_text(value) if isinstance(value, bool) else value


def sort_key(value: Any) -> tuple[int, Any]:
    """(family, value). Only values of one family, such as all numbers, have an order."""
    value = normal_form(value)
    if isinstance(value, int | float):
        return 0, value
    return (1, value) if isinstance(value, str) else (2, repr(value))


def compare(operator: str, left: Any, right: Any) -> bool:
    """A comparison in an expression or after `where`. A missing value passes `!=` and nothing else."""
    if operator in REGEX_OPERATORS:
        return right is not None and _regex_test(operator, as_text(right))(left)
    if left is None or right is None:
        return operator == "!="
    first, second = sort_key(left), sort_key(right)
    if operator in ORDERINGS:
        return first[0] == second[0] and ORDERINGS[operator](first, second)
    return (first == second) == (operator == "==")
