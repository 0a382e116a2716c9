import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from groundswell import Batch, Grammar, GroundswellError
from groundswell.interchange import read_document, write_document
from groundswell.interchange.common import ORIGINAL
from helpers import DATA, annotation, apply, multiset

GATE_XML, BDOC = DATA / "gate/sample-gate.xml", DATA / "gate/sample-gatenlp.bdocjs"


def through_a_batch(path, copy, resource=lambda batch: None):
    write_document(apply(resource, read_document(path)).to_dicts()[0], copy)
    return copy


def as_gate_reads(path):
    """Text, features and annotations with their ids, Java classes and UTF-16 node ids."""
    root = etree.parse(path).getroot()

    def features(parent):
        return {name.text: (value.get("className"), value.text) for name, value in parent}

    annotations = {
        (own.get("Name"), a.get("Id")): (dict(a.attrib), features(a)) for own in root.iter("AnnotationSet") for a in own
    }
    return "".join(root.find("TextWithNodes").itertext()), features(root.find("GateDocumentFeatures")), annotations


def test_both_formats_give_the_same_document():
    xml, bdoc = read_document(GATE_XML), read_document(BDOC)
    assert xml["text"] == bdoc["text"]
    assert sorted(xml["annotations"], key=lambda a: a["id"]) == sorted(bdoc["annotations"], key=lambda a: a["id"])
    opinion = Batch.from_dicts([xml])[0].annotations("Opinion", set="Key")[0]
    assert opinion.text == "isn't very good 😀"
    assert repr([opinion.features[name] for name in ("count", "score", "negated", "cues")]) == repr(
        [2, -0.5, True, ["isn't", "very"]]
    )


def test_gate_xml_comes_back_whole(tmp_path):
    assert as_gate_reads(through_a_batch(GATE_XML, tmp_path / "copy.xml")) == as_gate_reads(GATE_XML)


def test_bdocjs_comes_back_whole(tmp_path):
    assert json.loads(through_a_batch(BDOC, tmp_path / "copy.bdocjs").read_bytes()) == json.loads(BDOC.read_bytes())


def test_new_annotations_get_new_ids_and_changed_values_their_own_class(tmp_path):
    source = "Phase: P Rule: R ({Opinion.count == 2}):o --> :o.New = {score = 0.5}, :o.Opinion.count = many"
    copy = through_a_batch(GATE_XML, tmp_path / "copy.xml", Grammar(source, input_set="Key"))
    annotations = as_gate_reads(copy)[2]
    assert annotations[None, "73"][0] == {"Id": "73", "Type": "New", "StartNode": "34", "EndNode": "52"}
    assert annotations["Key", "70"][1]["count"] == ("java.lang.String", "many")
    [new] = Batch.from_dicts([read_document(copy)])[0].annotations("New")
    assert (new.features, new.rule, new.trace) == ({"score": 0.5}, "P.R", (("P.R", 34, 51, 0.5),))


def test_relations_and_unknown_objects_are_carried_through(tmp_path):
    relation = '<RelationSet><Relation Id="90" Type="coref" Members="0;2"><UserData/></Relation></RelationSet>'
    text = GATE_XML.read_text(encoding="utf-8").replace("</GateDocument>", f"{relation}</GateDocument>")
    (tmp_path / "in.xml").write_text(
        text.replace('"java.lang.Integer">2013', '"java.net.URL">http://a.example/'), "utf-8"
    )
    copy = through_a_batch(tmp_path / "in.xml", tmp_path / "copy.xml")
    assert as_gate_reads(copy) == as_gate_reads(tmp_path / "in.xml")
    assert relation in copy.read_text(encoding="utf-8")


def test_java_offsets_in_bdocjs_are_converted(tmp_path):
    sets = {"": {"annotations": [{"type": "Word", "start": 5, "end": 7, "id": 0}]}}
    (tmp_path / "j.bdocjs").write_text(json.dumps({"text": "😀😀 ok", "offset_type": "j", "annotation_sets": sets}))
    assert Batch.from_dicts([read_document(tmp_path / "j.bdocjs")])[0].annotations()[0].text == "ok"


words = st.text(st.sampled_from(" \t\r\n<>&\"'];é😀a"), max_size=8)
scalars = words | st.booleans() | st.integers(-(2**70), 2**70) | st.floats(allow_nan=False)
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=2), max_leaves=5
)


@pytest.mark.parametrize("suffix", [".xml", ".bdocjs"])
@given(text=words, data=st.data())
def test_any_document_survives_writing_and_reading(tmp_path_factory, suffix, text, data):
    spans = st.tuples(*[st.integers(0, len(text))] * 2).map(sorted)
    features = st.dictionaries(st.sampled_from("fg"), values)
    annotations = data.draw(
        st.lists(st.builds(lambda span, own: annotation("A b", *span, **own), spans, features), max_size=4)
    )
    document = {"text": text, "features": data.draw(features), "annotations": annotations}
    write_document(document, path := tmp_path_factory.mktemp("document") / f"d{suffix}")
    read = read_document(path)
    del read["features"][ORIGINAL]
    assert (read["text"], read["features"], multiset(read["annotations"])) == (
        text,
        document["features"],
        multiset(annotations),
    )


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", "<html/>", "not a GateDocument"),
        ("a.xml", "<GateDocument>", "Cannot read"),
        (
            "a.xml",
            '<!DOCTYPE d [<!ENTITY e "x">]><GateDocument><TextWithNodes>&e;</TextWithNodes></GateDocument>',
            "not a GateDocument",
        ),
        (
            "a.xml",
            '<GateDocument><TextWithNodes/><AnnotationSet><Annotation StartNode="7"/></AnnotationSet></GateDocument>',
            "refers to '7'",
        ),
        (
            "a.bdocjs",
            '{"text": "a", "annotation_sets": {"": {"annotations": [{"type": "A", "start": 0, "end": 5}]}}}',
            "not a span",
        ),
        ("a.bdocjs", "[]", "Cannot read"),
        ("a.doc", "", "which format"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(GroundswellError, match=message):
        read_document(tmp_path / name)
