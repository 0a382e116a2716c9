import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundswell import Batch, GroundswellError
from groundswell.annotations import Table
from helpers import annotation, multiset

SIZE = 12
spans = st.tuples(st.integers(0, SIZE), st.integers(0, SIZE)).map(sorted)
values = st.sampled_from([1, 1.0, "1", True, 0, False, "", "x", -0.5, ["a", 1], {"k": 2}, 2**70])
annotations = st.builds(
    lambda type, span, features, set: {**annotation(type, *span, **features), **({"set": set} if set else {})},
    st.sampled_from("AB"),
    spans,
    st.dictionaries(st.sampled_from("fg"), values),
    st.sampled_from(["", "", "Key"]),
)
documents = st.lists(st.builds(lambda own: {"text": "é😀" * (SIZE // 2), "annotations": own}, st.lists(annotations)))


@given(documents)
def test_dicts_come_back_with_their_values_and_types(given_documents):
    returned = Batch.from_dicts(given_documents).to_dicts()
    assert len(returned) == len(given_documents)
    for before, after in zip(given_documents, returned, strict=True):
        for name in ("Key", None):
            own = [[a for a in document["annotations"] if a.get("set") == name] for document in (before, after)]
            assert multiset(own[0]) == multiset(own[1])


@given(documents, st.data())
def test_selecting_and_merging_changes_only_the_selected_documents(given_documents, data):
    batch = Batch.from_dicts(given_documents)
    before = batch.to_dicts()
    chosen = [index for index in range(len(batch)) if data.draw(st.booleans())]
    part = batch.select(chosen)
    assert [multiset(d["annotations"]) for d in part.to_dicts()] == [multiset(before[i]["annotations"]) for i in chosen]
    part.put("A", Table.of())
    batch.merge(part, chosen)
    for index, document in enumerate(batch.to_dicts()):
        kept = [a for a in before[index]["annotations"] if index not in chosen or a["type"] != "A" or "set" in a]
        assert multiset(document["annotations"]) == multiset(kept)


@given(st.lists(spans), st.lists(spans))
def test_span_queries_agree_with_their_definitions(own, asked):
    table = Table.of([start for start, _ in own], [end for _, end in own]).in_text_order()
    start, end = np.array(asked, dtype=np.int32).reshape(-1, 2).T

    def pairs(holds):
        rows = list(enumerate(zip(table.start, table.end, strict=True)))
        return [(n, row) for n, span in enumerate(asked) for row, other in rows if holds(*span, *other)]

    within = pairs(lambda s, e, start, end: s <= start < e and end <= e)
    covering = pairs(lambda s, e, start, end: start <= s and e <= end)
    assert list(zip(*table.within(start, end), strict=True)) == within
    assert list(zip(*table.covering(start, end), strict=True)) == covering
    assert list(zip(*table.overlapping(start, end), strict=True)) == pairs(lambda s, e, a, b: a < e and s < b)
    assert set(np.flatnonzero(table.any_within(start, end))) == {n for n, _ in within}
    assert set(np.flatnonzero(table.any_covering(start, end))) == {n for n, _ in covering}


def test_a_view_shows_one_document_with_its_own_offsets():
    first = {"text": "ab cd", "annotations": [annotation("Word", 3, 5)]}
    marks = [annotation("Word", 0, 2, n=1), annotation("Word", 3, 5), annotation("Line", 0, 5)]
    second = {"text": "😀x yz", "language": "de", "annotations": [*marks, {**annotation("Word", 0, 1), "set": "Key"}]}
    document = Batch.from_dicts([first, second])[-1]
    [line] = document.annotations("Line")
    assert document.features == {"language": "de"}
    assert [(a.text, a.start, a.features) for a in document.within(line, "Word")] == [
        ("😀x", 0, {"n": 1}),
        ("yz", 3, {}),
    ]
    assert [a.type for a in document.covering((0, 1))] == ["Word", "Line"]
    assert [a.text for a in document.overlapping((1, 4), "Word")] == ["😀x", "yz"]
    assert [a.text for a in document.annotations(set="Key")] == ["😀"]


def test_rules_traces_and_document_features_survive_a_round_trip():
    trace = [{"rule": "a.lst", "start": 0, "end": 1, "score": "1"}, {"rule": "P.R", "start": 0, "end": 2, "score": -1}]
    scored = {**annotation("Opinion", 0, 2, score=-1), "rule": "P.R", "trace": trace}
    document = {"text": "no", "language": "en", "features": {"url": "x"}, "annotations": [scored]}
    assert Batch.from_dicts([{"text": ""}, document]).to_dicts()[1] == document


@given(st.lists(spans))
def test_covered_codes_are_the_codes_of_the_covered_text(asked):
    batch = Batch(["abab😀abab😀ab"])
    start, end = np.array(asked, dtype=np.int32).reshape(-1, 2).T
    assert batch.pool.decode(batch.covered_codes(start, end)) == [batch.text[a:b] for a, b in asked]


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ("plain text", "must be a dict"),
        ({}, "has no 'text'"),
        ({"text": b"x"}, "'text' must be str"),
        ({"txt": "x"}, "Did you mean 'text'"),
        ({"text": "ab", "annotations": [annotation("A", 1, 3)]}, "not a span of its text"),
        ({"text": "ab", "annotations": [annotation("A", 2, 1)]}, "not a span of its text"),
        ({"text": "ab", "annotations": [{"type": "A", "start": 0}]}, "has no 'end'"),
    ],
)
def test_a_bad_document_is_refused_with_its_cause(document, message):
    with pytest.raises(GroundswellError, match=message):
        Batch.from_dicts([document])


def test_annotations_cannot_be_added_outside_their_document():
    with pytest.raises(GroundswellError, match="not a span of its text"):
        Batch(["ab", "cdef"]).annotate([(0, annotation("A", 3, 5))])
