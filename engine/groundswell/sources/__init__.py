"""Reading inputs. `read_records` frames them cheaply in one process; `extract` does the rest in workers."""

from groundswell.sources.captures import extract
from groundswell.sources.inputs import find_inputs, read_records, unread_files
from groundswell.sources.items import Capture, Passed, Post, Record, Skipped

__all__ = ["Capture", "Passed", "Post", "Record", "Skipped", "extract", "find_inputs", "read_records", "unread_files"]
