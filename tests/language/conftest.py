import pytest

from groundswell.annotations import Batch
from groundswell.language.chunks import Chunker
from groundswell.language.coreference import NameCoreference
from groundswell.language.tagger import Tagger
from groundswell.language.tokeniser import Tokeniser


@pytest.fixture(scope="session")
def analyse():
    """Runs the language steps on texts or dicts, and returns the batch."""
    steps = Tokeniser(), Tagger(), Chunker(), NameCoreference()

    def run(*documents):
        batch = Batch.from_dicts({"text": d} if isinstance(d, str) else d for d in documents)
        for step in steps:
            step(batch)
        return batch

    return run
