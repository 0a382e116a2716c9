"""One run: read what is new, analyse what is out of date, and make the tables."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from groundswell.collection import Collection
from groundswell.collection.derive import derive_tables
from groundswell.collection.manifest import Manifest, Settings
from groundswell.collection.shards import Shard
from groundswell.collection.writing import existing_manifest, writing
from groundswell.errors import GroundswellError
from groundswell.files import remove
from groundswell.job.analysis import Analyser, Task
from groundswell.job.planning import describe, fingerprint, is_known, read_tasks
from groundswell.job.progress import Progress
from groundswell.job.workers import available_cores, run_tasks
from groundswell.pipeline import Pipeline
from groundswell.sources import find_inputs


@dataclass(frozen=True)
class Result:
    collection: Collection
    new_inputs: int
    known_inputs: int
    damaged: int
    """The damaged records of this run's inputs. They are listed in the table `skipped`."""


def run(
    inputs: Iterable[Path | str] | Path | str,
    out: Path | str,
    *,
    pipeline: Path | str | None = None,
    workers: int | None = None,
    boringness: float | None = None,
    progress: Progress | None = None,
) -> Result:
    """Add inputs to the collection in `out`, which is created if need be.

    `pipeline` and `boringness` default to the collection's own. `workers` defaults to all cores; with more than
    one, call this from under `if __name__ == "__main__":`, as any program that starts processes must.
    """
    folder, progress, workers = Path(out), progress or Progress(), available_cores() if workers is None else workers
    if workers < 1:
        raise GroundswellError("There must be at least one worker.")
    try:
        paths = _outside(folder, find_inputs([inputs] if isinstance(inputs, Path | str) else inputs))
        settings = _settings(existing_manifest(folder).settings, pipeline, boringness)
        analyser = Analyser(Pipeline.load(settings.pipeline))
        with writing(folder) as manifest:
            manifest.settings, manifest.analysis = settings, analyser.analysis
            given = {fingerprint(path, manifest): path for path in reversed(paths)}
            new = {digest: path for digest, path in reversed(given.items()) if not is_known(digest, manifest)}
            _analyse(folder, manifest, new, analyser, workers, progress)
            progress.stage("Finding events")
            manifest.tables = derive_tables(folder, manifest, workers)
            manifest.write(folder)
            _tidy(folder, manifest, analyser)
            shards = [Shard(folder, key) for digest in given for key in manifest.inputs[digest].shards]
            damaged = sum(shard.count_damaged() for shard in shards)
            return Result(Collection(folder, manifest), len(new), len(given) - len(new), damaged)
    except OSError as error:
        raise GroundswellError(f"{error.filename or folder}: {error.strerror or error}.") from None


def _outside(folder: Path, paths: list[Path]) -> list[Path]:
    """Without the collection's own files, should it lie inside an input folder."""
    own = folder.resolve()
    outside = [path for path in paths if not path.resolve().is_relative_to(own)]
    if not outside:
        raise GroundswellError(f"There is no input outside {folder}. A collection needs a folder of its own.")
    return outside


def _settings(stored: Settings, pipeline: Path | str | None, boringness: float | None) -> Settings:
    if boringness is not None and not 0 <= boringness < math.inf:
        raise GroundswellError(f"The boringness coefficient must be a number from 0 up, not {boringness}.")
    name = stored.pipeline if pipeline is None else Pipeline.full_name(pipeline)
    return Settings(pipeline=name, boringness=stored.boringness if boringness is None else boringness)


def _analyse(
    folder: Path, manifest: Manifest, new: Mapping[str, Path], analyser: Analyser, workers: int, progress: Progress
) -> None:
    manifest.inputs.update({digest: describe(path) for digest, path in new.items()})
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
        for digest, path in new.items():
            for task in read_tasks(path, digest, manifest.inputs[digest], folder):
                if analyser.is_done(task.shard):  # by a run that was interrupted
                    progress.advance(task.work, 0)
                else:
                    yield task

    progress.stage("Reading", sum(task.work for task in stale) + sum(manifest.inputs[digest].size for digest in new))
    for task, documents in run_tasks(tasks(), analyser, manifest.settings.pipeline, workers):
        progress.advance(task.work, documents)


def _tidy(folder: Path, manifest: Manifest, analyser: Analyser) -> None:
    for key in manifest.shards:
        analyser.tidy(Shard(folder, key))
    # Shards of other inputs stay: they are the work so far of a run that was interrupted.
    keep, inputs = {manifest.tables, *manifest.shards}, {key.partition("-")[0] for key in manifest.shards}
    shards = (path for path in (folder / "shards").iterdir() if path.name[0] == "." or path.name[:16] in inputs)
    for path in [*(folder / "tables").iterdir(), *shards]:
        if path.name not in keep:
            remove(path)
