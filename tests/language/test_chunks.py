import pytest

from groundswell.annotations import Batch
from groundswell.language.chunks import Chunker


def chunks(analyse, text, type):
    return [(chunk.text, dict(chunk.features)) for chunk in analyse(text)[0].annotations(type)]


def test_noun_chunks(analyse):
    assert chunks(analyse, "We hate the terrible bus services in the city.", "NounChunk") == [
        ("We", {"head": "we", "category": "PRP", "name": "we"}),
        ("the terrible bus services", {"head": "service", "category": "NNS", "name": "bus service"}),
        ("the city", {"head": "city", "category": "NN", "name": "city"}),
    ]


@pytest.mark.parametrize(
    ("phrase", "name"),
    [
        ("my old phone's battery life", "battery life"),
        ("two very big, ugly houses", "house"),
        ("the tax\nincreases", "tax increase"),
        ("the wind-farm plans", "wind-farm plan"),
        ("the United States", "united states"),
    ],
)
def test_a_chunks_name_is_its_term(analyse, phrase, name):
    [_, (text, features)] = chunks(analyse, f"They criticised {phrase}.", "NounChunk")
    assert (text, features["name"]) == (phrase, name)


@pytest.mark.parametrize(
    ("text", "chunk", "features"),
    [
        ("She really likes it.", "likes", {"head": "like"}),
        ("It is not good.", "is not", {"head": "be", "negated": True}),
        ("They have never really given up.", "have never really given up", {"head": "give", "negated": True}),
        ("The road will be closed.", "will be closed", {"head": "close", "voice": "passive", "modal": "will"}),
        ("Can't you see it?", "see", {"head": "see", "negated": True, "modal": "can"}),
    ],
)
def test_verb_chunks(analyse, text, chunk, features):
    assert chunks(analyse, text, "VerbChunk") == [(chunk, {"voice": "active", "negated": False, **features})]


def test_heads_that_point_outside_their_document_are_ignored():
    def noun(head):
        features = {"category": "NN", "root": "bus", "dep": "det", "head": head}
        return {"text": "bus", "annotations": [{"type": "Token", "start": 0, "end": 3, "features": features}]}

    batch = Batch.from_dicts([noun(1), noun(99), noun("x")])
    Chunker()(batch)
    assert [[chunk.text for chunk in document.annotations("NounChunk")] for document in batch] == [["bus"]] * 3
