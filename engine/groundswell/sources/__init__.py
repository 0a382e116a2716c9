"""Reading inputs. `read_records` frames them cheaply in one process; `extract` does the rest in workers."""

from groundswell.sources.captures import extract
from groundswell.sources.inputs import Source, find_inputs, read_records, unread_files
from groundswell.sources.items import Capture, Passed, Post, Record, Skipped
from groundswell.sources.options import Layout, Selection

__all__ = [
    "Capture",
    "Layout",
    "Passed",
    "Post",
    "Record",
    "Selection",
    "Skipped",
    "Source",
    "extract",
    "find_inputs",
    "read_records",
    "unread_files",
]
