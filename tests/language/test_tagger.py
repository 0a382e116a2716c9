import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from groundswell.annotations import Batch
from groundswell.errors import GroundswellError
from groundswell.language import network
from groundswell.language.sections import LONGEST_SECTION
from groundswell.language.tagger import Tagger

WORDS = "the council I Mitt Romney of Paris BBC loved is n't not very bad and but who said , . ! \" :) 42 \n \n\n"
TEXTS = st.lists(st.sampled_from(WORDS.split(" ")) | st.text(max_size=4), max_size=60).map(" ".join)


def texts_of(batch, type):
    return [annotation.text for annotation in batch[0].annotations(type)]


def entities(batch):
    return [(a.text, a.features["kind"], a.features["name"]) for a in batch[0].annotations("Entity")]


def test_tags_roots_and_dependencies(analyse):
    tokens = analyse("She didn't like the new buses.")[0].annotations("Token")
    assert [tuple(token.features[f] for f in ("category", "root", "dep", "head")) for token in tokens] == [
        ("PRP", "she", "nsubj", 3),
        ("VBD", "do", "aux", 2),
        ("RB", "not", "neg", 1),
        ("VB", "like", "ROOT", 0),
        ("DT", "the", "det", 2),
        ("JJ", "new", "amod", 1),
        ("NNS", "bus", "dobj", -3),
        (".", ".", "punct", -4),
    ]


def test_sentences(analyse):
    batch = analyse("Dr. Lee lives in the U.S. with her son. Does she like it? Yes!")
    assert texts_of(batch, "Sentence") == ["Dr. Lee lives in the U.S. with her son.", "Does she like it?", "Yes!"]


@pytest.mark.parametrize("gap", ["\n\n", "\r\n\r\n", "\n \n"])
def test_a_blank_line_ends_a_sentence(analyse, gap):
    assert texts_of(analyse(f"I like the{gap}bus"), "Sentence") == ["I like the", "bus"]


def test_names_leave_out_articles_and_possessives(analyse):
    batch = analyse("Angela Merkel's staff criticised the Labour Party in New\nYork on Monday.")
    assert entities(batch) == [
        ("Angela Merkel", "person", "Angela Merkel"),
        ("Labour Party", "organization", "Labour Party"),
        ("New\nYork", "location", "New York"),
    ]
    assert {a.rule for a in batch[0].annotations() if a.type in ("Entity", "Sentence")} == {"tagger"}


def test_given_entities_stay_and_win(analyse):
    given = [
        {"type": "Entity", "start": 7, "end": 13, "features": {"name": "The Chancellor"}},
        {"type": "Entity", "start": 24, "end": 28},
    ]
    batch = analyse({"text": "Angela Merkel hates the food in Paris.", "annotations": given})
    assert entities(batch) == [
        ("Merkel", "person", "The Chancellor"),
        ("food", "term", "food"),
        ("Paris", "location", "Paris"),
    ]


def test_a_given_entity_is_completed_where_there_are_no_tokens(analyse):
    batch = analyse({"text": " ", "annotations": [{"type": "Entity", "start": 0, "end": 1}]})
    assert entities(batch) == [(" ", "term", "")]


def test_given_tokens_need_no_features():
    given = [{"type": "Token", "start": start, "end": end} for start, end in ((0, 4), (5, 11))]
    batch = Batch.from_dicts([{"text": "Dogs barked", "annotations": given}])
    Tagger()(batch)
    assert [token.features["root"] for token in batch[0].annotations("Token")] == ["dog", "bark"]


def test_an_empty_batch(analyse):
    assert analyse().to_dicts() == []


@settings(derandomize=True, deadline=None, max_examples=50)
@given(TEXTS)
def test_each_sentence_is_one_tree(analyse, text):
    document = analyse(text)[0]
    sentences = [document.within(sentence, "Token") for sentence in document.annotations("Sentence")]
    assert [token for tokens in sentences for token in tokens] == document.annotations("Token")
    for tokens in sentences:
        distance = np.array([token.features["head"] for token in tokens])
        assert [token.features["dep"] == "ROOT" for token in tokens] == (distance == 0).tolist()
        head = np.arange(len(tokens)) + distance
        assert head.min() >= 0
        for _ in tokens:
            head = head[head]
        assert np.unique(head).tolist() == np.flatnonzero(distance == 0).tolist()
        assert len(np.unique(head)) == 1


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(TEXTS, min_size=2, max_size=20))
def test_a_documents_results_do_not_depend_on_its_batch(analyse, texts):
    assert analyse(*texts).to_dicts() == [analyse(text).to_dicts()[0] for text in texts]


def test_results_do_not_depend_on_where_blocks_end(analyse, monkeypatch):
    random = np.random.default_rng(0)
    texts = [" ".join(random.choice(WORDS.split(" "), 150)) for _ in range(20)]
    expected = analyse(*texts).to_dicts()
    monkeypatch.setattr(network, "_BLOCK", 7)
    monkeypatch.setattr(network, "_PART", 100)
    assert analyse(*texts).to_dicts() == expected


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(TEXTS, min_size=2, max_size=4))
def test_a_paragraphs_tokens_do_not_depend_on_its_neighbours(analyse, paragraphs):
    def features(batch):
        return [token.features for document in batch for token in document.annotations("Token")]

    assert features(analyse("\n\n".join(paragraphs))) == features(analyse(*paragraphs))


def test_a_long_paragraph_is_cut_between_sentences(analyse):
    assert set(texts_of(analyse("The bus was very late today. " * 400), "Sentence")) == {"The bus was very late today."}
    endless = texts_of(analyse("and " * 2500), "Sentence")
    assert max(len(sentence.split()) for sentence in endless) <= LONGEST_SECTION


def test_a_folder_of_rules_overrides_the_files_that_it_has(analyse, tmp_path):
    (tmp_path / "irregular.tsv").write_text("*\tgreat\tgr8\n")
    batch, tagger = analyse("gr8 films"), Tagger(rules=tmp_path)
    tagger(batch)
    assert [token.features["root"] for token in batch[0].annotations("Token")] == ["great", "film"]
    assert tmp_path / "irregular.tsv" in tagger.files


def test_a_missing_or_damaged_model_is_named(analyse, tmp_path):
    with pytest.raises(GroundswellError, match="not a tagger's model"):
        Tagger(model=tmp_path)
    for name in network.FILES:
        (tmp_path / name).write_text("damaged")
    with pytest.raises(GroundswellError, match="Cannot load"):
        Tagger(model=tmp_path)(analyse("Hello"))


def test_constructing_the_steps_loads_no_heavy_library():
    program = """
import sys
from groundswell.language import chunks, coreference, identify, spacy_pipeline, tagger, tokeniser
identify.LanguageIdentifier(), tokeniser.Tokeniser(), tagger.Tagger(), chunks.Chunker(), coreference.NameCoreference()
assert not {"spacy", "onnxruntime"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", program], check=True)
