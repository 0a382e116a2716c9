"""`groundswell export`."""

from pathlib import Path

import click

from groundswell.commands.options import replay_option
from groundswell.commands.terminal import echo, plural


@click.command()
@click.argument("collection", type=Path, metavar="DIR")
@click.option("-o", "--out", required=True, type=Path, metavar="FILE", help="The file, or with --documents the folder.")
@click.option(
    "--base", default="urn:groundswell:", show_default=True, metavar="IRI", help="What every IRI starts with."
)
@click.option(
    "--documents", type=click.Choice(["gate-xml", "bdocjs"]), help="Write each document with its annotations instead."
)
@click.option("--limit", type=click.IntRange(1), metavar="N", help="With --documents, write only the first N.")
@replay_option
def export(
    collection: Path, out: Path, base: str, documents: str | None, limit: int | None, replay_prefix: str | None
) -> None:
    """Write a collection as RDF, or as GATE documents.

    The file's suffix chooses the format: .ttl (Turtle), .nt (N-Triples), .rdf (RDF/XML) or .jsonld (JSON-LD).
    """
    if limit and not documents:
        raise click.UsageError("--limit goes with --documents.")

    from groundswell.collection import Collection
    from groundswell.export import export_documents, export_rdf

    with Collection.open(collection, replay_prefix=replay_prefix) as opened:
        if documents:
            written = plural(export_documents(opened, out, documents, most=limit), "document")
        else:
            written = plural(export_rdf(opened, out, base=base), "triple")
    echo(f"Wrote {written} to {out}.", err=True)
