"""`groundswell run` and `groundswell demo`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

DAMAGED_INPUT = 3


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("-o", "--out", required=True, type=Path, metavar="DIR", help="The collection to create or add to.")
@click.option(
    "--pipeline",
    metavar="NAME|FILE",
    help="A shipped pipeline or a YAML file.  [default: the collection's own, at first 'default']",
)
@click.option("--workers", type=click.IntRange(1), metavar="N", help="Processes to use.  [default: all cores]")
@click.option(
    "--boringness",
    type=click.FloatRange(0),
    metavar="B",
    help="An opinion within B standard deviations of the mean has no interestingness.  "
    "[default: the collection's own, at first 1]",
)
@click.option(
    "--changed",
    type=click.Choice(["replace", "add"]),
    help="For an input that has changed since it was read: drop what it held then, or keep both.",
)
def run(inputs: Sequence[str], out: Path, **options: Any) -> None:
    """Find opinions and events in archives or dated text.

    INPUT is a WARC, ARC or JSON Lines file, or a folder of them. Repeat the command to go on after an
    interruption, to add inputs, or to apply edited rules.
    """
    _run(inputs, out, **options)


@click.command()
@click.option("-o", "--out", default="demo-collection", show_default=True, type=Path, metavar="DIR", help="Its folder.")
def demo(out: Path) -> None:
    """Run the main job on a year of a fictional town's news."""
    from groundswell.demo import ARCHIVE, FICTION, check_folder

    check_folder(out)
    click.echo(FICTION, err=True)
    _run([ARCHIVE], out)


def _run(inputs: Sequence[str | Path], out: Path, **options: Any) -> None:
    from groundswell import job
    from groundswell.commands.progress import progress_bar
    from groundswell.commands.summary import print_summary

    try:
        with progress_bar() as progress:
            result = job.run(inputs, out, progress=progress, **options)
    except KeyboardInterrupt:
        raise click.ClickException("Interrupted. Repeat the command to go on from here.") from None
    print_summary(result)
    if result.damaged:
        raise SystemExit(DAMAGED_INPUT)
