"""Reading a grammar's files, statement by statement, into phases."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lark import Token, Tree
from lark.exceptions import VisitError

from groundswell.files import read_text
from groundswell.grammar.build import Scope
from groundswell.grammar.build_rules import RuleBuilder
from groundswell.grammar.java import refusal
from groundswell.grammar.parse import parse
from groundswell.grammar.places import Place, Source
from groundswell.grammar.syntax import Phase, Rule


@dataclass
class Loader:
    encoding: str = "utf-8"
    scope: Scope = field(default_factory=Scope)
    phases: list[Phase] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    _including: list[Path] = field(default_factory=list)

    def load(self, source: Source) -> list[Phase]:
        self._read(source)
        if self.scope.java:
            raise refusal(self.scope.java)
        if not self.phases:
            raise Place(source, 0).error("A grammar starts with 'Phase: Name', or lists its files after 'Phases:'.")
        return self.phases

    def _read(self, source: Source) -> None:
        self.files.append(source.path)
        self._including.append(source.path.resolve())
        earlier = len(self.phases)
        for tree in parse(source).children:
            assert isinstance(tree, Tree)
            place = Place(source, tree.meta.start_pos)
            if tree.data in ("input", "options", "rule") and len(self.phases) == earlier:
                raise place.error("This needs a 'Phase: Name' line above it.")
            self._apply(build(source, tree, self.scope), place)
        self._including.pop()

    def _apply(self, statement: Any, place: Place) -> None:
        if isinstance(statement, Rule):
            self.phases[-1].rules.append(statement)
            return
        if isinstance(statement, tuple):  # Java, which the scope has noted
            return
        match statement.data, statement.children:
            case "phase", [name]:
                self.phases.append(Phase(str(name), place))
            case "input", types:
                self.phases[-1].inputs += types
            case "options", words:
                lower = [word.lower() for word in words]
                self.phases[-1].options.update(zip(lower[::2], lower[1::2], strict=True))
            case "macro", [name, body]:
                self.scope.macros[str(name)] = body
                self.scope.unused[str(name)] = place
            case "template", [name, value]:
                self.scope.templates[str(name)] = value
                self.scope.unused[f"[{name}]"] = place
            case "phases", names:
                for name in names:
                    self._include(name, place.source)

    def _include(self, name: Token, source: Source) -> None:
        place, path = Place(source, name.start_pos or 0), source.path.parent / name.replace("\\", "/")
        path = path if path.suffix == ".jape" and path.is_file() else path.with_name(f"{path.name}.jape")
        if not path.is_file():
            raise place.error(f"There is no phase file {path}.")
        if path.resolve() in self._including:
            raise place.error(f"{path.name} would include itself.")
        self._read(Source(path, read_text(path, self.encoding)))


def build(source: Source, tree: Tree[Token], scope: Scope) -> Any:
    try:
        return RuleBuilder(source, scope).transform(tree)
    except (VisitError, RecursionError) as error:
        cause = error.orig_exc if isinstance(error, VisitError) else error
        if isinstance(cause, RecursionError):
            raise Place(source, tree.meta.start_pos).error("The brackets here are nested too deeply.") from None
        raise cause from None
