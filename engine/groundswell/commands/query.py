"""`groundswell query`."""

from pathlib import Path

import click

from groundswell.commands.options import replay_option


@click.command()
@click.argument("collection", type=Path, metavar="DIR")
@click.argument("sql")
@click.option(
    "--format",
    "style",
    type=click.Choice(["table", "csv", "jsonl"]),
    default="table",
    show_default=True,
    help="Output.",
)
@replay_option
def query(collection: Path, sql: str, style: str, replay_prefix: str | None) -> None:
    """Ask a collection a question in SQL.

    The tables are documents, captures, posts, versions, opinions, events, evidence, skipped and passed. To see the
    columns of one, ask "DESCRIBE posts".
    """
    from groundswell.collection import Collection
    from groundswell.commands.rows import print_rows

    with Collection.open(collection, replay_prefix=replay_prefix) as opened:
        print_rows(opened.sql(sql), style)
