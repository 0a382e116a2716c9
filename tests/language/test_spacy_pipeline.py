import pytest
import spacy
from spacy.training import Example

from groundswell.annotations import Batch
from groundswell.errors import GroundswellError
from groundswell.language.chunks import Chunker
from groundswell.language.spacy_pipeline import SpacyPipeline

TEXT = "The Acme Company's buses failed today."
LABELS = {
    "tags": ["DT", "NNP", "NNP", "POS", "NNS", "VBD", "NN", "."],
    "heads": [2, 2, 4, 2, 5, 5, 5, 5],
    "deps": ["det", "compound", "poss", "case", "nsubj", "ROOT", "npadvmod", "punct"],
}


@pytest.fixture(scope="module")
def step(tmp_path_factory):
    """A pipeline that has learned one sentence."""
    spacy.util.fix_random_seed(0)
    pipeline = spacy.blank("en")
    pipeline.add_pipe("tagger")
    pipeline.add_pipe("parser", config={"min_action_freq": 1})
    examples = [Example.from_dict(pipeline.make_doc(TEXT), LABELS)]
    optimiser = pipeline.initialize(lambda: examples)
    for _ in range(30):
        pipeline.update(examples, sgd=optimiser)
    patterns = [{"label": "ORG", "pattern": "The Acme Company's"}, {"label": "DATE", "pattern": "today"}]
    pipeline.add_pipe("entity_ruler").add_patterns(patterns)
    folder = tmp_path_factory.mktemp("pipeline")
    pipeline.to_disk(folder)
    return SpacyPipeline(model=str(folder))


def test_it_makes_the_taggers_annotations(step):
    batch = Batch(["", "  " + TEXT.replace(" ", " \n")])
    step(batch)
    Chunker()(batch)
    tokens = batch[1].annotations("Token")
    assert [token.features["category"] for token in tokens] == LABELS["tags"]
    assert [index + token.features["head"] for index, token in enumerate(tokens)] == LABELS["heads"]
    assert tokens[4].features == {
        **{"string": "buses", "lower": "buses", "kind": "word", "orth": "lowercase", "length": 5},
        **{"category": "NNS", "root": "bus", "dep": "nsubj", "head": 1},
    }
    [entity] = batch[1].annotations("Entity")
    assert (entity.features, entity.rule) == ({"kind": "organization", "name": "Acme Company"}, "spacy")
    assert len(batch[1].annotations("Sentence")) == 1
    assert batch[1].annotations("NounChunk")[0].features["name"] == "bus"


def test_a_pipeline_with_only_a_tokeniser_gives_paragraphs_as_sentences(tmp_path):
    spacy.blank("de").to_disk(tmp_path)
    batch = Batch(["Guten Tag \ud800\n\nBis bald"])
    SpacyPipeline(model=str(tmp_path))(batch)
    Chunker()(batch)
    assert [s.text for s in batch[0].annotations("Sentence")] == ["Guten Tag \ud800", "Bis bald"]
    assert "category" not in batch[0].annotations("Token")[0].features


@pytest.mark.parametrize("model", ["xx_no_such_model", "json", "no/such/folder", ""])
def test_a_missing_model_is_refused_at_once(model):
    with pytest.raises(GroundswellError, match="no spaCy pipeline"):
        SpacyPipeline(model=model)


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / "meta.json").write_text("{")
    with pytest.raises(GroundswellError, match="Cannot load"):
        SpacyPipeline(model=str(tmp_path))(Batch(["Hello"]))
