"""gatenlp's bdocjs."""

import json
from collections.abc import Mapping
from typing import Any

from groundswell.interchange.common import ORIGINAL, Row, from_utf16, incoming, outgoing


def read_bdoc(data: bytes) -> Row:
    file = json.loads(data)
    text, sets = file["text"], file.get("annotation_sets") or {}
    offset = from_utf16(text) if file.get("offset_type") == "j" else int
    annotations = [
        incoming(a["type"], offset(a["start"]), offset(a["end"]), name, a.get("id"), a.get("features") or {})
        for name, own in sets.items()
        for a in own["annotations"]
    ]
    next_id = max((own.get("next_annid", 0) for own in sets.values()), default=0)
    original = {"name": file.get("name", ""), "sets": list(sets), "next_id": next_id}
    return {"text": text, "features": {**(file.get("features") or {}), ORIGINAL: original}, "annotations": annotations}


def write_bdoc(document: Mapping[str, Any]) -> bytes:
    features, original, sets = outgoing(document)
    file = {
        "name": original.get("name", ""),
        "text": document["text"],
        "offset_type": "p",
        "features": features,
        "annotation_sets": {
            name: {
                "name": name,
                "annotations": [{key: a[key] for key in ("type", "start", "end", "id", "features")} for a in own],
                "next_annid": own[-1]["id"] + 1 if own else 0,
            }
            for name, own in sets.items()
        },
    }
    return json.dumps(file, default=str).encode()
