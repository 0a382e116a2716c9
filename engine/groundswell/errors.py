"""The errors that a user can cause."""

from collections.abc import Iterable
from difflib import get_close_matches


class GroundswellError(Exception):
    """Something in the user's input, files or options is wrong. The message names the cause."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """A sentence to end a message with: the likely spelling of `word`, or else the valid choices."""
    known = sorted(choices)
    if close := get_close_matches(word, known, n=1):
        return f"Did you mean '{close[0]}'?"
    return f"Choose from: {', '.join(known)}." if known else "There are none."
