"""Running steps in order, each on the documents that it is for."""

import hashlib
from collections.abc import Iterable, Iterator
from importlib.metadata import version
from pathlib import Path

from groundswell.annotations import Batch, Resource
from groundswell.errors import GroundswellError, suggest
from groundswell.files import shipped
from groundswell.pipeline.steps import Step, check_keys, read_steps
from groundswell.pipeline.yaml_file import Block, read_yaml

FOLDER_FILE = "pipeline.yaml"
FROM_PAGES = ("Story", "CommentSection", "Comment", "Quotation")


class Pipeline(Resource):
    def __init__(self, steps: Iterable[Step], path: Path | None = None, given: Iterable[str] = ()) -> None:
        self.steps, self.path, self.given = list(steps), path, {*FROM_PAGES, *given}
        self.makes = set().union(*(step.makes for step in self.steps))

    @classmethod
    def load(cls, name: str | Path) -> "Pipeline":
        """A shipped pipeline by name, a YAML file, or a folder with a `pipeline.yaml`. All of it is checked."""
        pipeline = cls.read(name)
        pipeline.check_order()
        return pipeline

    @classmethod
    def read(cls, name: str | Path, reuse: Iterable[Step] = ()) -> "Pipeline":
        """As `load`, but the order of the steps is not checked. Steps in `reuse` are not built again."""
        path = locate(name)
        top = read_yaml(path)
        if not isinstance(top, Block):
            raise GroundswellError(f"{path}:1: a pipeline file starts with 'steps:', followed by a list of steps.")
        check_keys(top, ("description", "given", "steps"), path)
        given = top.get("given", [])
        if not isinstance(given, list) or not all(isinstance(type_name, str) for type_name in given):
            raise GroundswellError(f"{path}:{top.lines['given']}: 'given' is a list of annotation types.")
        return cls(read_steps(top.get("steps"), path, top.lines.get("steps", 1), list(reuse)), path, given)

    @staticmethod
    def full_name(name: str | Path) -> str:
        """A name for `load` that means the same in any working folder."""
        path = locate(name)
        return path.stem if path.parent == shipped("pipelines") else str(path.absolute())

    def check_order(self) -> None:
        for index, step in enumerate(self.steps):
            made = self.given.union(*(other.makes for other in self.steps[:index] if _may_share(step, other)))
            for missing in sorted(step.needs - made):
                later = next((other for other in self.steps[index + 1 :] if missing in other.makes), None)
                hint = f"Move it after '{later.name}'." if later else suggest(missing, made)
                raise GroundswellError(
                    f"{step.place}: step '{step.name}' needs {missing} annotations, which no earlier step makes. "
                    f"{hint} If they come with the input, list them under 'given'."
                )

    @property
    def digest(self) -> str:
        parts = [version("groundswell"), *(step.digest for step in self.steps)]
        return hashlib.sha256(" ".join(parts).encode()).hexdigest()[:16]

    def __call__(self, batch: Batch) -> None:
        for step, part in self.turns(batch):
            step(part)

    def turns(self, batch: Batch) -> Iterator[tuple[Step, Batch]]:
        """Each step with the batch to run it on. Neighbouring steps for the same documents share one."""
        part, chosen = batch, list(range(len(batch)))
        for step in self.steps:
            documents = step.documents(batch)
            if documents and documents != chosen:
                if part is not batch:
                    batch.merge(part, chosen)
                part, chosen = batch if len(documents) == len(batch) else batch.select(documents), documents
            if documents:
                yield step, part
        if part is not batch:
            batch.merge(part, chosen)


def _may_share(one: Step, other: Step) -> bool:
    """Whether some document could meet both steps' conditions."""
    pairs = ((values, others) for name, values in one.when for own, others in other.when if own == name)
    return all(any(value in others for value in values) for values, others in pairs)


def locate(name: str | Path) -> Path:
    names = {path.stem: path for path in shipped("pipelines").glob("*.yaml")}
    if isinstance(name, str) and name in names:
        return names[name]
    if (Path(name) / FOLDER_FILE).is_file():
        return Path(name) / FOLDER_FILE
    if not Path(name).is_file():
        raise GroundswellError(
            f"'{name}' is neither a pipeline file nor a shipped pipeline. {suggest(str(name), names)}"
        )
    return Path(name)
