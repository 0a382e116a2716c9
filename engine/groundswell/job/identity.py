"""Whether an input is one that the collection holds: by its content, and by how it is to be read."""

import hashlib
import json
import sys
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from groundswell.collection.manifest import Input, Manifest
from groundswell.files import read_text, shipped
from groundswell.pages import hints_digest
from groundswell.sources import Selection, Source
from groundswell.sources.locations import File


@dataclass(frozen=True)
class Given:
    """An input of this run."""

    source: Source
    selection: Selection
    manifest: Manifest

    @cached_property
    def entry(self) -> Input:
        """What the manifest is to say of it, before it has shards."""
        files = self.source.files
        sizes, times = zip(*(file.status() for file in files), strict=True)
        options = self._options()
        rules = [hints_digest(), read_text(shipped("rules", "columns.yaml"))]
        return Input(
            path=self.source.location,
            size=sum(sizes),
            modified_ns=max(times),
            reader=_digest(json.dumps([rules, options], sort_keys=True))[:8],
            options=options,
            members=[_digest(file.label + _start_digest(file))[:16] for file in files if self.source.is_documents],
            shards=[],
        )

    @cached_property
    def digest(self) -> str:
        """The SHA-256 of its content, so that a copied or renamed input is still the same input."""
        entry = self.entry
        if entry.members:
            return _digest(" ".join(sorted(entry.members)))
        for digest, known in self.manifest.inputs.items():
            if (known.path, known.size, known.modified_ns) == (entry.path, entry.size, entry.modified_ns):
                return digest
        return _start_digest(next(iter(self.source.files)))

    def is_known(self) -> bool:
        """Whether it has been read, and would be read in the same way today."""
        known = self.manifest.inputs.get(self.digest)
        return known is not None and known.reader == self.entry.reader

    def earlier_versions(self) -> dict[str, bool]:
        """The inputs that it takes the place of, and for each whether it has only grown since."""
        members, versions = set(self.entry.members), {}
        for digest, known in self.manifest.inputs.items():
            if digest == self.digest:
                continue
            if known.members and members.issuperset(known.members):
                versions[digest] = True
            elif known.path == self.entry.path:
                versions[digest] = not members and _start_digest(next(iter(self.source.files)), known.size) == digest
        return versions

    def _options(self) -> dict[str, Any]:
        """Those that are set, as JSON holds them."""
        options = asdict(self.source.layout) | asdict(self.selection)
        chosen = {name: value for name, value in options.items() if value or value is False}
        return dict(json.loads(json.dumps(chosen, default=str)))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def _start_digest(file: File, size: int = sys.maxsize) -> str:
    total = hashlib.sha256()
    with file.open() as stream:
        while chunk := stream.read(min(2**20, size - stream.tell())):
            total.update(chunk)
    return total.hexdigest()
