import pyoxigraph
import pytest
import rdflib
from rdflib.namespace import RDF

from groundswell import GroundswellError, run
from groundswell.export import export_rdf
from groundswell.export.terms import PREFIXES
from groundswell.files import read_text
from helpers import ROOT, word_pipeline, write_rows

SUFFIXES = (".ttl", ".nt", ".rdf", ".jsonld")
NASTY = 'good "><script> \\n \\ back\r\nslash \x07\x1b[31m\t😀 & ]]> bad Zoë'


def graph_of(collection, path, **options):
    export_rdf(collection, path, **options)
    return rdflib.Graph().parse(path)


@pytest.fixture(scope="module")
def store(demo_collection, tmp_path_factory):
    path, store = tmp_path_factory.mktemp("rdf") / "demo.ttl", pyoxigraph.Store()
    triples = export_rdf(demo_collection, path)
    store.load(path=path)
    assert len(store) == triples
    return store


def ask(store, query):
    return sorted(tuple(term and term.value for term in row) for row in store.query(query, prefixes=PREFIXES))


def test_all_formats_hold_the_same_graph(demo_collection, tmp_path):
    first, *others = (set(graph_of(demo_collection, tmp_path / f"demo{suffix}")) for suffix in SUFFIXES)
    assert len(first) > 5000
    assert all(other == first for other in others)


def test_sparql_and_sql_agree_on_opinions(store, demo_collection):
    found = ask(
        store,
        """SELECT ?name ?words ?score { ?o a marl:Opinion; marl:describesObject/rdfs:label ?name;
           marl:extractedFrom/nif:anchorOf ?words; marl:polarityValue ?score }""",
    )
    expected = demo_collection.sql("""
        SELECT target, substr(text, start + 1, stop - start), score FROM opinions JOIN posts p ON p.id = post_id
        WHERE type = 'individual' AND target IS NOT NULL""")
    assert sorted((name, words, float(score)) for name, words, score in found) == sorted(expected.fetchall())
    assert len(found) > 200


def test_an_aggregate_is_the_mean_of_the_opinions_that_it_links(store, demo_collection):
    found = ask(
        store,
        """SELECT ?score ?n (AVG(?own) AS ?mean) (COUNT(?own) AS ?linked) { ?a marl:polarityValue ?score;
           marl:opinionCount ?n; marl:aggregatesOpinion/marl:polarityValue ?own } GROUP BY ?a ?score ?n""",
    )
    assert [(len(found),)] == demo_collection.sql("SELECT count(*) FROM opinions WHERE type <> 'individual'").fetchall()
    assert all(n == linked and abs(float(score) - float(mean)) < 1e-5 for score, n, mean, linked in found)


def test_events_have_their_interval_changes_and_evidence(store, demo_collection):
    found = ask(
        store,
        """SELECT ?name ?begins (COUNT(DISTINCT ?change) AS ?changes) (COUNT(DISTINCT ?post) AS ?posts) {
           ?e a gs:OpinionEvent; gs:about/rdfs:label ?name; gs:change ?change; gs:evidence ?post;
              time:hasTime/time:hasBeginning/time:inXSDDateTimeStamp ?begins.
           ?post prov:wasDerivedFrom/mem:original ?url } GROUP BY ?e ?name ?begins""",
    )
    columns = "target, strftime(begins, '%Y-%m-%dT%H:%M:%SZ'), len(types)::VARCHAR, posts::VARCHAR"
    assert found == sorted(demo_collection.sql(f"SELECT {columns} FROM events").fetchall()) != []


def test_every_term_of_our_own_is_in_the_ontology(store):
    ontology = rdflib.Graph().parse(data=read_text(ROOT / "engine/groundswell/export/ontology.ttl"))
    used = {
        term.value for quad in store for term in (quad.predicate, quad.object) if term.value.startswith(PREFIXES["gs"])
    }
    assert len(used) > 20
    assert used <= {str(subject) for subject in ontology.subjects(RDF.type)}


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_any_text_name_and_url_gives_valid_rdf(tmp_path, suffix):
    urls = ["http://a.example/x y<z>|^`{}?q=%zz[1]#a#b", "not a url", "http://bad host/", None]
    rows = [{"text": f"{NASTY} {n}", "url": url, "author": NASTY, "language": "en"} for n, url in enumerate(urls)]
    rows[-1]["author"] = "a\r\nb"
    pipeline = word_pipeline(tmp_path, levels="[sentence, paragraph, author]")
    collection = run(write_rows(tmp_path / "in.jsonl", rows), tmp_path / "c", pipeline=pipeline, workers=1).collection
    graph = graph_of(collection, tmp_path / f"out{suffix}", base="https://example.org/it's")
    assert len(list(pyoxigraph.parse(path=tmp_path / f"out{suffix}"))) == len(graph)
    nif = rdflib.Namespace(PREFIXES["nif"])
    stored = {text for (text,) in collection.sql("SELECT text FROM posts").fetchall()}
    if suffix == ".rdf":
        stored = {text.translate({7: "\ufffd", 27: "\ufffd"}) for text in stored}
    assert set(map(str, graph.objects(None, nif.isString))) == stored
    assert {str(name) for name in graph.objects(None, rdflib.URIRef(f"{PREFIXES['sioc']}name"))} >= {"a\r\nb"}
    for span, post in graph.subject_objects(nif.referenceContext):
        first, stop = int(graph.value(span, nif.beginIndex)), int(graph.value(span, nif.endIndex))
        assert str(graph.value(post, nif.isString))[first:stop] == str(graph.value(span, nif.anchorOf))
    assert all(str(subject).startswith("https://example.org/it's/") for subject in graph.subjects())


@pytest.mark.parametrize(
    ("name", "base", "message"),
    [
        ("out.txt", "urn:x:", "which format"),
        ("gone/out.ttl", "urn:x:", "no such folder"),
        ("out.ttl", "a b", "not an IRI"),
    ],
)
def test_a_bad_call_writes_nothing(demo_collection, tmp_path, name, base, message):
    with pytest.raises(GroundswellError, match=message):
        export_rdf(demo_collection, tmp_path / name, base=base)
    assert list(tmp_path.iterdir()) == []
