"""Running tasks in this process or in a pool."""

import multiprocessing
import multiprocessing.connection
import os
import signal
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import cache
from itertools import chain, islice

from groundswell.errors import GroundswellError
from groundswell.job.analysis import Analyser, Task
from groundswell.pipeline import Pipeline


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_tasks(tasks: Iterable[Task], analyser: Analyser, pipeline: str, workers: int) -> Iterator[tuple[Task, int]]:
    """Each task with its number of documents, as it finishes."""
    waiting = iter(tasks)
    first = list(islice(waiting, 2))
    if workers == 1 or len(first) < 2:
        return ((task, analyser(task)) for task in chain(first, waiting))
    return _in_pool(chain(first, waiting), pipeline, analyser.analysis.digest, workers)


def _in_pool(tasks: Iterator[Task], pipeline: str, digest: str, workers: int) -> Iterator[tuple[Task, int]]:
    # Forking would copy the threads of DuckDB and of the progress bar in whatever state they are.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)
    running: dict[Future[int], Task] = {}
    try:
        while True:
            # Reading stays just ahead of the workers, so memory does not grow with the input.
            for task in islice(tasks, 2 * workers - len(running)):
                with _holding_interrupts():
                    running[pool.submit(_work, task, pipeline, digest)] = task
            if not running:
                return
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                yield running.pop(future), future.result()
    except BrokenProcessPool:
        raise GroundswellError(
            "A worker process died, perhaps for lack of memory. Repeat the command to go on, with fewer workers."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _holding_interrupts() -> Iterator[None]:
    """A worker that starts in this block inherits the hold, so Ctrl-C cannot reach it before it is ready."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        multiprocessing.connection.wait([parent.sentinel])
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


@cache
def _analyser(pipeline: str) -> Analyser:
    return Analyser(Pipeline.load(pipeline))


def _work(task: Task, pipeline: str, digest: str) -> int:
    if _analyser(pipeline).analysis.digest != digest:
        raise GroundswellError("The pipeline's files changed while the run was starting. Repeat the command.")
    return _analyser(pipeline)(task)
