"""GATE's stand-off XML."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from lxml import etree

from groundswell.interchange.common import ORIGINAL, Row, incoming, outgoing, to_utf16
from groundswell.interchange.java_values import PARSER, STRING, read_value, write_value, xml_text

Spellings = dict[str, list[Any]]
"""How the file wrote the values that we would write otherwise, such as a Long: by owner and feature."""


def read_gate_xml(data: bytes) -> Row:
    root = etree.fromstring(data, PARSER)
    content = root.find("TextWithNodes")
    if root.tag != "GateDocument" or content is None or root.getroottree().docinfo.doctype:
        raise ValueError("it is not a GateDocument, as GATE Developer's 'Save as GATE XML' writes")
    # A node's id need not be its offset, so offsets are counted here, and in code points.
    parts, offsets, size = [content.text or ""], {}, len(content.text or "")
    for node in content:
        offsets[node.attrib["id"]] = size
        parts.append(node.tail or "")
        size += len(parts[-1])
    spellings: Spellings = {}
    sets = {own.get("Name", ""): own for own in root.iterfind("AnnotationSet")}
    annotations = [_annotation(a, name, offsets, spellings) for name, own in sets.items() for a in own]
    features = _read_features(root.iterfind("GateDocumentFeatures/Feature"), "document", spellings)
    original = {
        "sets": list(sets),
        "spellings": spellings,
        "relations": [etree.tostring(own, encoding="unicode", with_tail=False) for own in root.iterfind("RelationSet")],
        "next_id": max((int(own.get("Id", -1)) + 1 for own in root.iter("Annotation", "Relation")), default=0),
    }
    return {"text": "".join(parts), "features": {**features, ORIGINAL: original}, "annotations": annotations}


def _annotation(element: etree._Element, set_name: str, offsets: Mapping[str, int], spellings: Spellings) -> Row:
    id = int(element.attrib["Id"]) if "Id" in element.attrib else None
    start, end = (offsets[element.attrib[name]] for name in ("StartNode", "EndNode"))
    return incoming(
        element.attrib["Type"], start, end, set_name, id, _read_features(element, f"{id} {set_name}", spellings)
    )


def _read_features(elements: Any, owner: str, spellings: Spellings) -> Row:
    features = {}
    for name, value in elements:
        written = dict(value.attrib), value.text or ""
        features[name.text or ""] = own = read_value(*written)
        if write_value(own) != written:
            spellings[f"{owner}\n{name.text or ''}"] = list(written)
    return features


def write_gate_xml(document: Mapping[str, Any]) -> bytes:
    features, original, sets = outgoing(document)
    text, spellings, node_id = document["text"], original.get("spellings", {}), to_utf16(document["text"])
    root = etree.Element("GateDocument", version="3")
    _write_features(etree.SubElement(root, "GateDocumentFeatures"), features, "document", spellings)
    content = etree.SubElement(root, "TextWithNodes")
    offsets = sorted({0, *(a[edge] for own in sets.values() for a in own for edge in ("start", "end"))})
    for offset, following in pairwise([*offsets, len(text)]):
        etree.SubElement(content, "Node", id=str(node_id(offset))).tail = xml_text(text[offset:following])
    for name, own in sets.items():
        parent = etree.SubElement(root, "AnnotationSet", {"Name": xml_text(name)} if name else {})
        for a in own:
            edges = {"StartNode": str(node_id(a["start"])), "EndNode": str(node_id(a["end"]))}
            element = etree.SubElement(parent, "Annotation", {"Id": str(a["id"]), "Type": xml_text(a["type"]), **edges})
            element.tail = "\n"
            _write_features(element, a["features"], f"{a['id']} {name}", spellings)
    root.extend([etree.fromstring(relations, PARSER) for relations in original.get("relations", ())])
    for part in root:
        part.tail = "\n"
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8")


def _write_features(parent: etree._Element, features: Mapping[str, Any], owner: str, spellings: Spellings) -> None:
    for name, value in features.items():
        if value is None:
            continue
        spelling = spellings.get(f"{owner}\n{name}")
        attributes, text = spelling if spelling and repr(read_value(*spelling)) == repr(value) else write_value(value)
        feature = etree.SubElement(parent, "Feature")
        etree.SubElement(feature, "Name", className=STRING.java).text = xml_text(name)
        etree.SubElement(feature, "Value", attributes).text = text
