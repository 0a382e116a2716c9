"""One run: read what is new, analyse what is out of date, and make the tables."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from groundswell.collection import Collection
from groundswell.collection.derive import derive_tables
from groundswell.collection.manifest import Manifest, Settings
from groundswell.collection.shards import Shard
from groundswell.collection.writing import existing_manifest, writing
from groundswell.errors import GroundswellError
from groundswell.files import remove
from groundswell.job.analysis import Analyser, Task
from groundswell.job.identity import Given
from groundswell.job.planning import read_tasks
from groundswell.job.progress import Progress
from groundswell.job.workers import available_cores, run_tasks
from groundswell.pipeline import Pipeline
from groundswell.sources import Layout, Selection, find_inputs, unread_files

Changed = Literal["replace", "add"]


@dataclass(frozen=True)
class Result:
    collection: Collection
    new_inputs: int
    known_inputs: int
    damaged: int
    """The damaged records of this run's inputs. They are listed in the table `skipped`."""
    unread: list[Path]
    """The files in input folders that are of no known format."""


def run(
    inputs: Iterable[Path | str] | Path | str,
    out: Path | str,
    *,
    pipeline: Path | str | None = None,
    workers: int | None = None,
    boringness: float | None = None,
    changed: Changed | None = None,
    layout: Layout | None = None,
    selection: Selection | None = None,
    progress: Progress | None = None,
) -> Result:
    """Add inputs to the collection in `out`, which is created if need be.

    `pipeline` and `boringness` default to the collection's own. `changed` says what to do with an input that was
    read before with other content. `layout` and `selection` hold for these inputs only, and one that was read with
    others is read anew. `workers` defaults to all cores; with more than one,
    call this from under `if __name__ == "__main__":`, as any program that starts processes must.
    """
    folder, progress, workers = Path(out), progress or Progress(), available_cores() if workers is None else workers
    if workers < 1:
        raise GroundswellError("There must be at least one worker.")
    layout, selection = layout or Layout(), selection or Selection()
    try:
        names = [inputs] if isinstance(inputs, Path | str) else list(inputs)
        sources, unread = find_inputs(names, layout), unread_files(names, layout)
        settings = _settings(existing_manifest(folder).settings, pipeline, boringness)
        analyser = Analyser(_load(settings.pipeline, stored=pipeline is None))
        with writing(folder) as manifest:
            finished = set(manifest.shards)
            manifest.settings, manifest.analysis = settings, analyser.analysis
            given: dict[str, Given] = {}
            for each in (Given(source, selection, manifest) for source in sources):
                given.setdefault(each.digest, each)
            new = {digest: each for digest, each in given.items() if not each.is_known()}
            _drop_earlier_versions(manifest, new, given, changed)
            _analyse(folder, manifest, new, analyser, workers, progress)
            progress.stage("Finding events")
            manifest.tables = derive_tables(folder, manifest, workers)
            manifest.write(folder)
            _tidy(folder, manifest, analyser, finished)
            shards = [Shard(folder, key) for digest in given for key in manifest.inputs[digest].shards]
            damaged = sum(shard.count_damaged() for shard in shards)
            return Result(Collection(folder, manifest), len(new), len(given) - len(new), damaged, unread)
    except OSError as error:
        raise GroundswellError(f"{error.filename or folder}: {error.strerror or error}.") from None


def _load(pipeline: str, *, stored: bool) -> Pipeline:
    if stored and Path(pipeline).is_absolute() and not Path(pipeline).exists():
        raise GroundswellError(f"The collection was made with {pipeline}, which is gone. Name one with --pipeline.")
    return Pipeline.load(pipeline)


def _drop_earlier_versions(
    manifest: Manifest, new: Mapping[str, Given], given: Mapping[str, Given], changed: Changed | None
) -> None:
    """A file that has grown replaces its earlier self. One that differs may be a mended file or another crawl."""
    for each in new.values():
        for other, grown in each.earlier_versions().items():
            if not grown and changed is None and other not in given:
                raise GroundswellError(
                    f"{each.source.name} has changed since it was read into this collection. If you edited it, add "
                    "--changed replace. If it is other data under the same name, add --changed add."
                )
            if (grown or changed == "replace") and other not in given:
                del manifest.inputs[other]
            else:
                manifest.inputs[other].path += f" (as it was: {other[:8]})"


def _settings(stored: Settings, pipeline: Path | str | None, boringness: float | None) -> Settings:
    if boringness is not None and not 0 <= boringness < math.inf:
        raise GroundswellError(f"The boringness coefficient must be a number from 0 up, not {boringness}.")
    name = stored.pipeline if pipeline is None else Pipeline.full_name(pipeline)
    return Settings(pipeline=name, boringness=stored.boringness if boringness is None else boringness)


def _analyse(
    folder: Path, manifest: Manifest, new: Mapping[str, Given], analyser: Analyser, workers: int, progress: Progress
) -> None:
    manifest.inputs.update({digest: each.entry for digest, each in new.items()})
    stale = [
        Task(Shard(folder, key), source.size // len(source.shards))
        for source in manifest.inputs.values()
        for key in source.shards
        if not analyser.is_done(Shard(folder, key))
    ]
    for task in stale:
        if not task.shard.folder.is_dir():
            raise GroundswellError(f"The collection has lost {task.shard.folder}. Restore it, or start a new one.")

    def tasks() -> Iterator[Task]:
        yield from stale
        for each in new.values():
            for task in read_tasks(each, folder):
                if analyser.is_done(task.shard):  # by a run that was interrupted
                    progress.advance(task.work, 0)
                else:
                    yield task

    progress.stage("Reading", sum(task.work for task in stale) + sum(manifest.inputs[digest].size for digest in new))
    for task, documents in run_tasks(tasks(), analyser, manifest.settings.pipeline, workers):
        progress.advance(task.work, documents)


def _tidy(folder: Path, manifest: Manifest, analyser: Analyser, earlier_shards: set[str]) -> None:
    for key in manifest.shards:
        analyser.tidy(Shard(folder, key))
    # Shards that no manifest has listed stay: they are the work so far of a run that was interrupted.
    replaced = [Shard(folder, key).folder for key in earlier_shards - set(manifest.shards)]
    old_tables = [path for path in (folder / "tables").iterdir() if path.name != manifest.tables]
    for path in [*replaced, *old_tables, *(folder / "shards").glob(".*")]:
        remove(path)
