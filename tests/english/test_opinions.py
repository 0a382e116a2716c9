"""What the English lists and grammars make of whole texts."""

from collections import Counter
from pathlib import Path

import pytest
import yaml

from groundswell import Batch, Pipeline
from helpers import annotation

GROUPS = yaml.safe_load(Path(__file__).with_name("cases.yaml").read_text(encoding="utf-8"))
CASES = {text: expected for group in GROUPS.values() for text, expected in group.items()}

# The sentences, targets and signs of Table 1 in the paper whose method this is.
TABLE_1 = [
    ("President Obama has failed Michigan", "Obama", "negative"),
    ("Mitt Romney did us all a great favor by offering his life and time to work for us.", "Romney", "positive"),
    ("It should have been a landslide that sent Obama into a dust heap of failed presidencies.", "Obama", "negative"),
    (
        "Indeed, Romney is one of the best presidential candidates the Republicans have ever fielded.",
        "Romney",
        "positive",
    ),
]


@pytest.fixture(scope="module")
def read():
    pipeline = Pipeline.load("rules")

    def read(text, *annotations):
        batch = Batch.from_dicts([{"text": text, "language": "en", "annotations": list(annotations)}])
        pipeline(batch)
        return batch[0]

    return read


def opinions(document):
    return [opinion for opinion in document.annotations("Opinion") if opinion.features["type"] == "individual"]


def polarities(found, surname):
    return {o.features["polarity"] for o in found if o.features.get("target", "").endswith(surname)}


@pytest.mark.parametrize("text", CASES)
def test_cases(read, text):
    found = [{"phrase": opinion.text, **opinion.features} for opinion in opinions(read(text))]
    expected = CASES[text]
    assert len(found) == len(expected), found
    assert [{key: own.get(key) for key in wanted} for own, wanted in zip(found, expected, strict=True)] == expected


@pytest.mark.parametrize(("sentence", "surname", "polarity"), TABLE_1)
def test_table_1_sentence_alone(read, sentence, surname, polarity):
    assert polarities(opinions(read(sentence)), surname) == {polarity}


def test_table_1_as_one_document(read):
    text = "\n\n".join(["Barack Obama was elected again.", *(sentence for sentence, _, _ in TABLE_1)])
    found = opinions(read(text))
    for sentence, surname, polarity in TABLE_1:
        own = [opinion for opinion in found if 0 <= opinion.start - text.index(sentence) < len(sentence)]
        assert polarities(own, surname) == {polarity}
    people = {opinion.features["target"] for opinion in found if opinion.features.get("targetKind") == "person"}
    assert people == {"Barack Obama", "Mitt Romney"}


def test_opinions_are_well_formed_and_working_annotations_are_gone(read):
    document = read(" ".join(CASES))
    found = opinions(document)
    entities = {(entity.features["name"], entity.features["kind"]) for entity in document.annotations("Entity")}
    for features in (opinion.features for opinion in found):
        assert 0 < abs(features["score"]) <= 1 and features["score"] == round(features["score"], 3)
        assert "target" not in features or (features["target"], features["targetKind"]) in entities
    assert set(Counter((o.start, o.end, o.features.get("target")) for o in found).values()) == {1}
    kept = {"Token", "Sentence", "NounChunk", "VerbChunk", "Entity", "Lookup", "Opinion"}
    assert {annotation.type for annotation in document.annotations()} == kept


def test_a_trace_runs_from_the_list_to_the_opinion(read):
    [opinion] = opinions(read("The soup was not very good."))
    assert [rule for rule, *_ in opinion.trace] == [
        "adjectives/qualities.lst",
        "Words.AsWritten",
        "Modifiers.Modified",
        "Negation.JustAfter",
        "Opinions.Opinion",
    ]


def test_an_entity_given_with_the_input_is_a_target(read):
    [opinion] = opinions(read("The wind farm is ugly.", annotation("Entity", 4, 13, name="Tor Hill turbines")))
    assert opinion.features["target"] == "Tor Hill turbines"


def test_a_name_has_no_sentiment(read):
    assert opinions(read("We met on Good Friday.", annotation("Entity", 10, 21, kind="event"))) == []


def test_the_author_holds_only_their_own_opinions(read):
    text = "The plan is reckless. Maria Lopez praised the plan. They hate the plan."
    found = opinions(read(text, annotation("Comment", 0, len(text), author="tom")))
    assert [opinion.features.get("holder") for opinion in found] == ["tom", "Maria Lopez", None]


def test_a_pronoun_does_not_reach_into_another_comment(read):
    text = "Maria Lopez spoke.\n\nShe was brilliant."
    [opinion] = opinions(read(text, annotation("Comment", 0, 18), annotation("Comment", 20, len(text))))
    assert "target" not in opinion.features


@pytest.mark.parametrize("frame", ["{} failed the town.", "I admire {}.", "{} met the council on Monday."])
def test_who_is_named_makes_no_difference(read, frame):
    names = ["Maria Lopez", "Tom Baker", "Ahmed Khan", "Joy Swift", "The Democrats", "The Republicans", "Muslims"]
    assert len({tuple(o.features["score"] for o in opinions(read(frame.format(name)))) for name in names}) == 1
