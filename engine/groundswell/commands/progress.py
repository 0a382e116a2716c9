"""A run's progress on standard error: a bar on a terminal, and a line now and then in a log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from rich import progress as bars
from rich.console import Console

from groundswell.commands.terminal import console, plural
from groundswell.grammar.kernel import scan
from groundswell.jit import is_cached
from groundswell.job import Progress

LOG_SECONDS = 10


class Bar(Progress):
    def __init__(self, display: bars.Progress, screen: Console) -> None:
        self._display, self._screen = display, screen

    def stage(self, name: str, total: int | None = None) -> None:
        for task in self._display.task_ids:
            self._display.remove_task(task)
        self._task = self._display.add_task(name, total=total, status="")
        self._name, self._total, self._done, self._documents = name, total or 0, 0, 0
        self._began = self._logged = time.monotonic()
        if total and not is_cached(scan):
            self._screen.print("The first run compiles the engine, which takes about a minute.")
        if not self._screen.is_terminal:
            self._screen.print(f"{name}...")

    def advance(self, work: int, documents: int) -> None:
        now = time.monotonic()
        self._done, self._documents = self._done + work, self._documents + documents
        if not documents:
            self._total, self._done = self._total - work, self._done - work  # skipped work says nothing of the rate
        seconds = max(now - self._began, 1e-3)
        left = timedelta(seconds=round(seconds * max(self._total - self._done, 0) / max(self._done, 1)))
        status = f"{plural(self._documents, 'document')}, {self._documents / seconds:,.0f} a second, {left} left"
        self._display.update(self._task, advance=work, status=status if self._documents else "")
        if not self._screen.is_terminal and documents and now - self._logged >= LOG_SECONDS:
            self._screen.print(f"{self._name}: {self._done / max(self._total, 1):.0%}, {status}")
            self._logged = now


@contextmanager
def progress_bar() -> Iterator[Progress]:
    screen = console(stderr=True)
    columns = bars.TextColumn("{task.description}"), bars.BarColumn(), bars.TaskProgressColumn()
    status = bars.TextColumn("{task.fields[status]}")
    with bars.Progress(*columns, status, console=screen, transient=True, disable=not screen.is_terminal) as display:
        yield Bar(display, screen)
