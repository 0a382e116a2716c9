"""Splitting an HTML page into its story and its comments, with their authors and dates."""

from groundswell.pages.dates import When, day_comes_first, find_date, is_ambiguous, iso_date
from groundswell.pages.hints import hints, hints_digest
from groundswell.pages.pagination import paging_of_url
from groundswell.pages.parts import Page, PageRefused, Part
from groundswell.pages.split import split_page
from groundswell.pages.text import clean

__all__ = [
    "Page",
    "PageRefused",
    "Part",
    "When",
    "clean",
    "day_comes_first",
    "find_date",
    "hints",
    "hints_digest",
    "is_ambiguous",
    "iso_date",
    "paging_of_url",
    "split_page",
]
