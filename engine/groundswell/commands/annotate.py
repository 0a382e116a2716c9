"""`groundswell annotate`."""

from collections.abc import Sequence
from pathlib import Path

import click

from groundswell.commands.options import pipeline_option
from groundswell.commands.terminal import echo, plural


@click.command()
@click.argument("inputs", nargs=-1, required=True, type=Path, metavar="INPUT...")
@click.option(
    "-o", "--out", required=True, type=Path, metavar="FILE|DIR", help="A .xml or .bdocjs file, or a new folder."
)
@pipeline_option
@click.option(
    "--documents",
    type=click.Choice(["gate-xml", "bdocjs"]),
    default="gate-xml",
    show_default=True,
    help="For a folder.",
)
def annotate(inputs: Sequence[Path], out: Path, pipeline: str | None, documents: str) -> None:
    """Run a pipeline on GATE documents or text files.

    INPUT is a GATE XML (.xml), bdocjs (.bdocjs) or text (.txt) file, or a folder of them.
    """
    from groundswell.authoring import annotate_files, load_rules

    written = annotate_files(load_rules(pipeline), inputs, out, documents)
    echo(f"Wrote {plural(written, 'document')} to {out}.", err=True)
