"""`groundswell export`."""

from pathlib import Path

import click

from groundswell.commands.terminal import plural, printable


@click.command()
@click.argument("collection", type=Path, metavar="DIR")
@click.option("-o", "--out", required=True, type=Path, metavar="FILE", help="The file to write.")
@click.option(
    "--base", default="urn:groundswell:", show_default=True, metavar="IRI", help="What every IRI starts with."
)
def export(collection: Path, out: Path, base: str) -> None:
    """Write a collection as RDF.

    The file's suffix chooses the format: .ttl (Turtle), .nt (N-Triples), .rdf (RDF/XML) or .jsonld (JSON-LD).
    """
    from groundswell.collection import Collection
    from groundswell.export import export_rdf

    with Collection.open(collection) as opened:
        triples = export_rdf(opened, out, base=base)
    click.echo(printable(f"Wrote {plural(triples, 'triple')} to {out}."), err=True)
