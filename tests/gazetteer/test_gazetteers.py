import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundswell import FlexibleGazetteer, Gazetteer, GroundswellError
from helpers import apply, texts, words, write_files

phrases = st.lists(st.sampled_from(["a", "b", "ab", "é", "好"]), min_size=1, max_size=3).map(" ".join)


@given(st.lists(phrases, max_size=8), st.lists(phrases, max_size=5).map(" ".join), st.booleans())
def test_exact_lookup_finds_what_a_plain_search_does(tmp_path_factory, entries, text, longest):
    folder = write_files(tmp_path_factory.mktemp("lists"), {"l.def": "a.lst:m", "a.lst": "\n".join(entries)})
    spans = {(i, i + len(e)) for e in entries for i in range(len(text)) if f" {text} ".startswith(f" {e} ", i)}
    expected = {(start, end) for start, end in spans if not longest or end == max(e for s, e in spans if s == start)}
    batch = apply(Gazetteer.load(folder / "l.def", longest_match_only=longest), {"text": "a"}, {"text": text})
    assert [(a.start, a.end) for a in batch[1].annotations()] == sorted(expected)


def test_a_lookup_names_its_list_and_starts_its_scores_history(tmp_path):
    write_files(tmp_path, {"l.def": "a.lst:m\nsub/b.lst:m:n:en:Word", "a.lst": "x", "sub/b.lst": "good:score=0.5"})
    [made] = apply(Gazetteer.load(tmp_path / "l.def", output_set="Out"), {"text": "so good"})[0].annotations(set="Out")
    assert (made.type, made.rule, made.trace) == ("Word", "sub/b.lst", (("sub/b.lst", 3, 7, "0.5"),))


@pytest.fixture
def flexible(tmp_path):
    files = {
        "l.def": "verbs.lst:sentiment:VB\nany.lst:sentiment",
        "verbs.lst": "like\nlet down\nfall apart",
        "any.lst": "fall\nwell-made",
    }
    return FlexibleGazetteer.load(write_files(tmp_path, files) / "l.def", pos_feature="minorType")


@pytest.mark.parametrize(
    ("text", "roots", "tags", "expected"),
    [
        ("I liked it", "I like it", "PRP VBD PRP", ["liked"]),
        ("someone like me", "someone like I", "NN IN PRP", []),
        ("Letting down fans", "let down fan", "VBG RP NNS", ["Letting down"]),
        ("it fell apart", "it fall apart", "PRP VBD RB", ["fell apart"]),
        ("the fall apart from that", "the fall apart from that", "DT NN RB IN DT", ["fall"]),
        ("well - made", "well - made", "RB HYPH VBN", ["well - made"]),
    ],
)
def test_flexible_lookup_matches_roots_with_the_right_part_of_speech(flexible, text, roots, tags, expected):
    assert texts(apply(flexible, words(text, root=roots.split(), category=tags.split())), "Lookup") == expected


def test_a_flexible_entry_does_not_run_from_one_document_into_the_next(flexible):
    documents = (words(text, root=[text], category=["VB"]) for text in ("let", "down", "like"))
    batch = apply(flexible, {"text": ""}, *documents, {"text": ""})
    assert [texts(batch, "Lookup", index) for index in range(5)] == [[], [], [], ["like"], []]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "Cannot read"),
        ({"l.def": "\na.lst:m"}, r"l.def:2: there is no list"),
        ({"l.def": "a.lst", "a.lst": "x"}, "l.def:1: a line names a list and its major type"),
        ({"l.def": "a.lst:m", "a.lst": "x\n10:30"}, "a.lst:2: '30' follows the feature separator"),
    ],
)
def test_faults_name_their_file_and_line(tmp_path, files, message):
    with pytest.raises(GroundswellError, match=message):
        Gazetteer.load(write_files(tmp_path, files) / "l.def")
