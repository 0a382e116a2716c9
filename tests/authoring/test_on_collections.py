import pytest

from groundswell import Batch, GroundswellError, Pipeline, run
from groundswell.authoring import diff, find, profile
from groundswell.export import export_documents
from groundswell.interchange import read_document
from groundswell.language.tokeniser import Tokeniser
from helpers import page, warc_record, word_pipeline, write_files

STORY = (
    "The council has a good plan for the old bridge, but it is not a very good week for the bad drivers of this town."
)


@pytest.fixture
def collection(tmp_path, monkeypatch):
    """One page, crawled twice."""
    (tmp_path / "a.warc.gz").write_bytes(b"".join(warc_record("http://a.example/", page(STORY), day) for day in (1, 2)))
    made = run(tmp_path / "a.warc.gz", tmp_path / "c", pipeline=word_pipeline(tmp_path), workers=1).collection
    monkeypatch.setattr(Tokeniser, "__call__", lambda *_: pytest.fail("tokenised again"))
    return made


def test_find_shows_each_match_once_in_its_context(collection):
    [line] = find("{Token.string == not} ({Token})[0,3] {Opinion.score > 0.0}", collection)
    assert (line.before[-6:], line.match, line.after[:5]) == ("it is ", "not a very good", " week")
    assert STORY[line.start : line.end] == line.match
    assert [(line.document_id,)] == collection.sql("SELECT id FROM documents").fetchall()


def test_find_takes_conditions_and_other_inputs(collection):
    pattern = "({Opinion}):a ({Opinion}):b where :a.Opinion.score != :b.Opinion.score"
    assert list(find(pattern, collection)) == []
    assert [line.match for line in find(pattern, collection, inputs=["Opinion"])] == ["good week for the bad"]


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("{Token.string = a}", "pattern:1:15: A test"),
        ("{Opinon}", "Did you mean 'Opinion'"),
        ("{Token.strng == a}", "Did you mean 'string'"),
        ("{Opinion.score < 0}", "Write 0.0"),
    ],
)
def test_find_explains_a_bad_pattern(collection, pattern, message):
    with pytest.raises(GroundswellError, match=message):
        list(find(pattern, collection))


def counts(folder, collection):
    difference = diff(Pipeline.load(folder / "words.yaml"), collection)
    assert (difference.documents, difference.same_tagging) == (1, True)
    return {key: dict(group.counts) for key, group in difference.groups.items()}, difference


def test_diff_finds_what_an_edit_in_place_gains_loses_and_changes(tmp_path, collection):
    assert counts(tmp_path, collection)[0] == {}
    write_files(tmp_path, {"words.lst": "good:score=0.75\nold:score=-0.1\n"})
    found, difference = counts(tmp_path, collection)
    assert found == {
        ("Lookup", "words.lst"): {"changed": 2, "gained": 1, "lost": 1},
        ("Opinion", "words.lst"): {"changed": 2},
        ("Opinion", "Words.Judged"): {"gained": 1, "lost": 1},
    }
    gained, lost = difference.groups["Opinion", "Words.Judged"].examples
    assert (gained.line.match, gained.new.features["target"], lost.old.features["target"]) == (
        "old",
        "bridge",
        "drivers",
    )


def test_diff_credits_a_changed_score_to_the_rule_that_changed_it(tmp_path, collection):
    negation = """ Phase: N Input: Token Opinion
        Rule: Not {Token.string == not} ({Token})[2] ({Opinion}):o --> :o.Opinion.score = -0.5"""
    write_files(tmp_path, {"main.jape": (tmp_path / "main.jape").read_text() + negation})
    assert counts(tmp_path, collection)[0] == {("Opinion", "N.Not"): {"changed": 1}}


def test_profile_counts_matches_and_lists_idle_rules(tmp_path, collection):
    write_files(
        tmp_path, {"main.jape": (tmp_path / "main.jape").read_text() + " Rule: Idle {Token.string == zebra} --> {}"}
    )
    result = profile(Pipeline.load(tmp_path / "words.yaml"), collection)
    assert [(part.name, part.matches) for part in result.parts] == [("gazetteer lists.def", 0), ("Words", 3)]
    assert (result.documents, result.tokens, result.never_fired) == (1, 27, ["Words.Idle"])
    assert 0 < result.parts[1].rules["Words.Judged"].seconds <= result.parts[1].seconds


def test_exported_documents_hold_the_stored_annotations_with_their_traces(tmp_path, collection):
    assert export_documents(collection, tmp_path / "out", "gate-xml") == 1
    [document] = Batch.from_dicts(map(read_document, (tmp_path / "out").iterdir()))
    assert (document.text, document.features["url"], len(document.annotations("Token"))) == (
        STORY,
        "http://a.example/",
        27,
    )
    assert [step.rule for step in document.annotations("Opinion")[0].trace] == ["words.lst", "Words.Judged"]
