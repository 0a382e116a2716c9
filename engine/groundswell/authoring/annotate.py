"""Running a pipeline from files to files, for work alongside GATE Developer."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from groundswell.annotations import Batch
from groundswell.errors import GroundswellError
from groundswell.files import new_folder
from groundswell.interchange import FORMATS, read_document, write_document
from groundswell.pipeline import Pipeline

SUFFIXES = (*FORMATS.values(), ".txt")
FILES_AT_ONCE = 100


def annotate_files(pipeline: Pipeline, inputs: Iterable[Path | str], out: Path | str, format: str = "gate-xml") -> int:
    """Write the one input to the file `out`, or each under its own name into the new folder `out`."""
    pairs = _destinations(_files(inputs), Path(out), FORMATS[format])
    for first in range(0, len(pairs), FILES_AT_ONCE):
        lot = pairs[first : first + FILES_AT_ONCE]
        batch = Batch.from_dicts(read_document(source) for source, _ in lot)
        pipeline(batch)
        for (_, destination), document in zip(lot, batch.to_dicts(), strict=True):
            write_document(document, destination)
    return len(pairs)


def _files(inputs: Iterable[Path | str]) -> list[Path]:
    files = []
    for name in map(Path, inputs):
        own = [path for path in sorted(name.rglob("*")) if path.suffix.lower() in SUFFIXES] if name.is_dir() else [name]
        if not own or not name.exists():
            raise GroundswellError(f"There is no .xml, .bdocjs or .txt file at {name}.")
        files += own
    return files


def _destinations(files: list[Path], out: Path, suffix: str) -> list[tuple[Path, Path]]:
    if out.suffix.lower() in FORMATS.values():
        if len(files) > 1:
            raise GroundswellError(f"{out} can hold one document, and there are {len(files)}. Name a folder.")
        if out.exists() and out.samefile(files[0]):
            raise GroundswellError(f"{out} is the input. Choose another name.")
        return [(files[0], out)]
    for stem, count in Counter(path.stem.lower() for path in files).most_common(1):
        if count > 1:
            raise GroundswellError(f"{count} inputs are named {stem}, and would overwrite each other in {out}.")
    folder = new_folder(out)
    return [(path, folder / f"{path.stem}{suffix}") for path in files]
