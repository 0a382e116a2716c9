"""RDF terms as SQL expressions that give their N-Triples spelling. A null value gives a null term."""

import re
from urllib.parse import quote, urlsplit, urlunsplit

from pyoxigraph import NamedNode

from groundswell.collection.database import literal

PREFIXES = {
    "gs": "urn:groundswell:ontology#",
    "dcterms": "http://purl.org/dc/terms/",
    "marl": "http://www.gsi.upm.es/ontologies/marl/ns#",
    "mem": "http://mementoweb.org/ns#",
    "nif": "http://persistence.uni-leipzig.org/nlp2rdf/ontologies/nif-core#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "sem": "http://semanticweb.cs.vu.nl/2009/11/sem/",
    "sioc": "http://rdfs.org/sioc/ns#",
    "sioct": "http://rdfs.org/sioc/types#",
    "time": "http://www.w3.org/2006/time#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}


def iri(name: str) -> str:
    prefix, _, local = name.partition(":")
    return f"<{PREFIXES[prefix]}{local}>"


def term(name: str) -> str:
    return literal(iri(name))


def choice(expression: str, names: dict[str, str]) -> str:
    cases = " ".join(f"WHEN {literal(value)} THEN {term(name)}" for value, name in names.items())
    return f"CASE {expression} {cases} END"


def text(expression: str) -> str:
    # Every escape that JSON writes is one of N-Triples' too.
    return f"CAST(to_json(CAST({expression} AS VARCHAR)) AS VARCHAR)"


def typed(expression: str, datatype: str) -> str:
    return f"""('"' || ({expression}) || '"^^' || {term(f"xsd:{datatype}")})"""


def count(expression: str) -> str:
    return typed(expression, "nonNegativeInteger")


def number(expression: str) -> str:
    return typed(expression, "double")


def moment(expression: str, datatype: str = "dateTime") -> str:
    return typed(f"strftime({expression}, '%Y-%m-%dT%H:%M:%SZ')", datatype)


def address(expression: str) -> str:
    """A crawled URL. The query's connection must have `as_iri` as a function."""
    return f"as_iri({expression})"


def as_iri(url: str | None) -> str | None:
    """A URL with whatever an IRI may not hold percent-encoded, or None if that is not enough."""
    try:
        scheme, host, *rest = urlsplit(url or "")
        return str(NamedNode(urlunsplit((scheme, host, *map(_encode, rest)))))
    except ValueError:
        return None


def _encode(part: str) -> str:
    return quote(re.sub(r"%(?![0-9a-fA-F]{2})", "%25", part), safe="%/?:@!$&'()*+,;=")
