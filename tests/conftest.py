import pytest
from hypothesis import HealthCheck, settings

from groundswell import Pipeline, run
from groundswell.demo import ARCHIVE

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def default_pipeline():
    return Pipeline.load("default")


@pytest.fixture(scope="session")
def demo_collection(tmp_path_factory):
    return run(ARCHIVE, tmp_path_factory.mktemp("demo") / "collection", workers=1).collection
