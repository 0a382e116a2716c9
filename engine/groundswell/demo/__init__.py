"""The demo's archive. demo/make_archive.py in the repository writes it."""

from pathlib import Path

from groundswell.collection.writing import existing_manifest
from groundswell.errors import GroundswellError

ARCHIVE = Path(__file__).with_name("saltmere.warc.gz")
FICTION = (
    "This archive is fiction: a year of an invented town's news site, with its comments. Three turns of opinion\n"
    "were planted in it: against the mayor in March, for the ferry company in July, and against the recycling\n"
    "scheme in October.\n"
)


def check_folder(folder: Path) -> None:
    """Keep fiction out of real collections."""
    if any(Path(source.path).name != ARCHIVE.name for source in existing_manifest(folder).inputs.values()):
        raise GroundswellError(f"{folder} is a collection of other inputs. Give the demo a folder of its own.")
