"""The `groundswell` command. Each subcommand imports what it needs when it runs, so that `--help` is instant."""

import os

from groundswell.commands.cli import cli


def main() -> None:
    # Work is spread over processes. NumPy's own threads would only compete with them.
    for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    cli(prog_name="groundswell")
