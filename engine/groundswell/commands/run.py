"""`groundswell run` and `groundswell demo`."""

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

import click

DAMAGED_INPUT = 3
COLUMN_ROLES = ("text", "date", "author", "id", "url", "title", "language")
DAY = click.DateTime(["%Y-%m-%d"])


def _column_options(command: Callable[..., None]) -> Callable[..., None]:
    for role in reversed(COLUMN_ROLES):
        command = click.option(f"--{role}-column", metavar="NAME", help=f"A table's column for the {role}.")(command)
    return command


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
@click.option("--domain", "domains", multiple=True, help="Keep only this domain, with its subdomains. Repeatable.")
@click.option("--url-pattern", metavar="REGEX", help="Keep only URLs in which this is found.")
@click.option("--since", type=DAY, metavar="YYYY-MM-DD", help="Keep only crawls, or dated rows, from this day on.")
@click.option("--until", type=DAY, metavar="YYYY-MM-DD", help="Keep only crawls, or dated rows, up to this day.")
@click.option("--language", "languages", multiple=True, metavar="CODE", help="Keep only this language. Repeatable.")
@_column_options
@click.option("--day-first/--month-first", default=None, help="How to read 01/02/2024 if a table does not show it.")
@click.option("--encoding", metavar="NAME", help="Of tables and text files, if not UTF-8, UTF-16 or Windows-1252.")
def run(inputs: Sequence[str], out: Path, since: datetime | None, until: datetime | None, **options: Any) -> None:
    """Find opinions and events in archives or dated text.

    INPUT is a web archive (WARC, ARC, WACZ, WET), a table (CSV, TSV, xlsx, JSON, JSON Lines, Parquet), or a text
    or HTML file; or a folder, glob or fsspec URL of them. Repeat the command to go on after an interruption, to
    add inputs, or to apply edited rules.
    """
    from groundswell.job import Layout, Selection

    columns = {role: name for role in COLUMN_ROLES if (name := options.pop(f"{role}_column"))}
    layout = Layout(columns=columns, day_first=options.pop("day_first"), encoding=options.pop("encoding"))
    selection = Selection(
        since=since.date() if since else None,
        until=until.date() if until else None,
        **{name: options.pop(name) for name in ("domains", "url_pattern", "languages")},
    )
    _run(inputs, out, layout=layout, selection=selection, **options)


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
