"""Feature values as GATE XML spells them: a Java class and a string, which for a list or a map is XStream's XML."""

import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from lxml import etree

WRAPPER = "gate.corpora.ObjectWrapper"
NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
PARSER = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True, remove_comments=True, remove_pis=True)


class Scalar(NamedTuple):
    java: str
    tag: str  # XStream's
    read: Callable[[str], Any]


STRING = Scalar("java.lang.String", "string", str)
BOOLEAN = Scalar("java.lang.Boolean", "boolean", lambda text: text.lower() == "true")
INTEGER, LONG = Scalar("java.lang.Integer", "int", int), Scalar("java.lang.Long", "long", int)
BIG, DOUBLE = Scalar("java.math.BigInteger", "big-int", int), Scalar("java.lang.Double", "double", float)
OTHERS = Scalar("java.lang.Float", "float", float), Scalar("java.lang.Short", "short", int)
READERS = {name: kind.read for kind in (STRING, BOOLEAN, INTEGER, LONG, BIG, DOUBLE, *OTHERS) for name in kind[:2]}
LISTS = ("list", "linked-list", "set", "linked-hash-set", "tree-set", "vector", "int-array", "string-array")
MAPS = ("map", "linked-hash-map", "tree-map", "hashtable")


def xml_text(text: str) -> str:
    """As in GATE, a character that XML cannot hold becomes a space."""
    return NOT_XML.sub(" ", text)


def read_value(attributes: dict[str, str], text: str) -> Any:
    """A value of a class that Python has no match for is its text."""
    name, item = attributes.get("className", STRING.java), attributes.get("itemClassName")
    try:
        if item:
            return [READERS.get(item, str)(part) for part in text.split(";") if part]
        if name == WRAPPER:
            [value] = etree.fromstring(re.sub(r"^\s*<\?xml.*?\?>", "", text), PARSER)
            return _read_object(value.get("class", ""), value)
        return READERS.get(name, str)(text)
    except (ValueError, KeyError, TypeError, etree.XMLSyntaxError):
        return text


def _read_object(kind: str, element: etree._Element) -> Any:
    if kind in LISTS:
        return [_read_object(str(item.tag), item) for item in element]
    if kind in MAPS:
        return {key.text or "": _read_object(str(value.tag), value) for key, value in map(list, element)}
    return None if kind == "null" else READERS[kind](element.text or "")


def write_value(value: Any) -> tuple[dict[str, str], str]:
    if not isinstance(value, list | tuple | dict):
        kind, text = _scalar(value)
        return {"className": kind.java}, text
    wrapper = etree.Element(WRAPPER)
    element = _write_object(wrapper, value)
    element.set("class", str(element.tag))
    element.tag = "value"
    return {"className": WRAPPER}, "<?xml version='1.1'?>" + etree.tostring(wrapper, encoding="unicode")


def _scalar(value: Any) -> tuple[Scalar, str]:
    if isinstance(value, bool):
        return BOOLEAN, str(value).lower()
    if isinstance(value, int):
        return INTEGER if -(2**31) <= value < 2**31 else LONG if -(2**63) <= value < 2**63 else BIG, str(value)
    if isinstance(value, float):
        return DOUBLE, repr(value) if math.isfinite(value) else repr(value).replace("nan", "NaN").replace(
            "inf", "Infinity"
        )
    return STRING, xml_text(str(value))


def _write_object(parent: etree._Element, value: Any) -> etree._Element:
    if isinstance(value, dict):
        element = etree.SubElement(parent, "map")
        for key, item in value.items():
            entry = etree.SubElement(element, "entry")
            _write_object(entry, key)
            _write_object(entry, item)
    elif isinstance(value, list | tuple):
        element = etree.SubElement(parent, "list")
        for item in value:
            _write_object(element, item)
    elif value is None:
        element = etree.SubElement(parent, "null")
    else:
        kind, text = _scalar(value)
        element = etree.SubElement(parent, kind.tag)
        element.text = text
    return element
