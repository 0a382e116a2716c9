"""What a page declares of itself, in `<meta>` tags, microdata and JSON-LD."""

import json
import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from groundswell.pages.hints import hints
from groundswell.pages.text import one_line
from groundswell.pages.tree import Element

DATE_PROPERTY = re.compile(r'"(date\w+)"\s*:\s*"([^"]+)"')


class Metadata:
    def __init__(self, root: Element) -> None:
        self._values: dict[str, str] = {}
        for element in root.iter("meta"):
            attributes = dict(element.items())
            if value := attributes.pop("content", "").strip():
                for key in attributes.values():  # the name, whether as `name`, `property` or `itemprop`
                    self._values.setdefault(key.lower(), value)
        self._add_linked_data(root)
        if title := next((element.text for element in root.iter("title")), None):
            self._values["<title>"] = title
        if language := root.get("lang") or root.get("xml:lang"):
            self._values["<lang>"] = language

    def values(self, role: str) -> list[str]:
        """The declared titles, authors, dates or languages, most trusted first."""
        found = (self._values.get(key) for key in hints().meta[role])
        return [line for value in found if value and (line := one_line(unescape(value)))]

    def _add_linked_data(self, root: Element) -> None:
        things = [thing for script in root.iter("script") for thing in _things(script)]
        names = {str(thing["@id"]): thing.get("name") for thing in things if "@id" in thing and "name" in thing}
        # An article comes before the web page that merely holds it.
        for thing in sorted(things, key=lambda thing: "headline" not in thing):
            if str(thing.get("@type")).lower() in hints().meta["other_things"]:
                continue
            for key, value in thing.items():
                if text := _as_text(value, names):
                    self._values.setdefault(f"ld:{key.lower()}", text)


def _things(script: Element) -> Iterator[dict[str, Any]]:
    if script.get("type") != "application/ld+json":
        return
    try:
        pending = [json.loads(script.text or "", strict=False)]
    except (ValueError, RecursionError):
        # Templates often leave a stray comma or quote, far from the dates.
        pending = [dict(reversed(DATE_PROPERTY.findall(script.text or "")))]
    while pending:
        value = pending.pop(0)
        if isinstance(value, list):
            pending += value
        elif isinstance(value, dict):
            yield value
            pending += [value.get("@graph"), value.get("mainEntity")]


def _as_text(value: Any, names: dict[str, Any]) -> str | None:
    """A string, or the name of the first thing that the value holds or refers to."""
    if isinstance(value, list) and value:
        value = value[0]
    if isinstance(value, dict):
        value = value.get("name") or names.get(str(value.get("@id")))
    return value if isinstance(value, str) else None
