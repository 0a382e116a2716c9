"""`groundswell query`."""

from pathlib import Path

import click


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
def query(collection: Path, sql: str, style: str) -> None:
    """Ask a collection a question in SQL.

    The tables are documents, captures, posts, opinions, events, evidence, skipped and passed. To see the
    columns of one, ask "DESCRIBE posts".
    """
    from groundswell.collection import Collection
    from groundswell.commands.rows import print_rows

    with Collection.open(collection) as opened:
        print_rows(opened.sql(sql), style)
