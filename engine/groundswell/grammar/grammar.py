"""A grammar as a processing resource."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from groundswell.annotations import Batch, Resource
from groundswell.annotations.resource import qualified
from groundswell.errors import suggest
from groundswell.files import read_text
from groundswell.grammar import syntax
from groundswell.grammar.actions import Changes
from groundswell.grammar.conditions import Snapshot
from groundswell.grammar.load import Loader
from groundswell.grammar.phase import CompiledPhase
from groundswell.grammar.places import Source
from groundswell.grammar.python_actions import PythonAction


class Grammar(Resource):
    """JAPE phases, run in order. They read `input_set` and add to `output_set`."""

    def __init__(
        self,
        text: str,
        *,
        path: Path = Path("grammar"),
        input_set: str = "",
        output_set: str = "",
        encoding: str = "utf-8",
        actions: Mapping[str, PythonAction] | None = None,
    ) -> None:
        self.input_set, self.output_set, self.actions = input_set, output_set, dict(actions or {})
        loader = Loader(encoding)
        self.phases = [_compile(phase) for phase in loader.load(Source(path, text.removeprefix("\ufeff")))]
        self.files, self.unused = loader.files, loader.scope.unused
        self.makes = {qualified(output_set, name) for phase in self.phases for name in phase.makes}
        self.needs = self._needs()
        for call in syntax.walk(loader.phases, syntax.Call):
            if call.name not in self.actions:
                hint = suggest(call.name, self.actions) if self.actions else "List it under the step's 'actions'."
                raise call.place.error(f"No Python action is registered as '{call.name}'. {hint}")

    @classmethod
    def load(
        cls,
        path: Path | str,
        *,
        input_set: str = "",
        output_set: str = "",
        encoding: str = "utf-8",
        actions: Mapping[str, PythonAction] | None = None,
    ) -> "Grammar":
        """Read a `.jape` file. `actions` are the Python functions that its rules may `call`."""
        text = read_text(Path(path), encoding)
        return cls(
            text,
            path=Path(path),
            input_set=input_set,
            output_set=output_set,
            encoding=encoding,
            actions=actions,
        )

    def __call__(self, batch: Batch) -> None:
        for _ in self.run_phases(batch):
            pass

    def run_phases(self, batch: Batch) -> Iterator[tuple[CompiledPhase, Changes]]:
        """Run the phases one by one, and give each with what it did."""
        snapshot = None
        for phase in self.phases:
            snapshot = Snapshot(batch, self.input_set, snapshot)
            yield phase, phase.run(snapshot, self.input_set, self.output_set, self.actions)

    def _needs(self) -> set[str]:
        """The types that some rule cannot match without, and that no earlier phase makes."""
        needs: set[str] = set()
        made: set[str] = set()
        for phase in self.phases:
            needs |= {qualified(self.input_set, name) for name in phase.needs} - made
            made |= {qualified(self.output_set, name) for name in phase.makes}
        return needs


def _compile(phase: syntax.Phase) -> CompiledPhase:
    try:
        return CompiledPhase(phase)
    except RecursionError:
        raise phase.place.error("A pattern in this phase is nested too deeply.") from None
