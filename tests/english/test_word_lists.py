"""The word lists are well formed, and score no kind of person."""

from collections import Counter

import pytest

from groundswell.files import shipped
from groundswell.gazetteer.lists import Lists

FOLDER = shipped("gazetteers", "en")
DEFINITIONS = sorted(FOLDER.glob("*.def"))
KINDS_OF_PEOPLE = """
    man woman boy girl lady gentleman male female gay lesbian straight transgender black white asian hispanic
    christian catholic protestant muslim jew jewish hindu buddhist atheist immigrant refugee foreigner disabled
    democrat democratic republican liberal conservative progressive socialist communist labour tory green
"""


def scored(definition):
    lists = Lists.read(definition, "\t", "utf-8")
    features = [dict(meaning.features) for meaning in lists.meanings]
    entries = zip(lists.texts, lists.meaning_of, strict=True)
    return [(text.lower(), float(features[n]["score"])) for text, n in entries if "score" in features[n]]


def test_every_list_is_used():
    used = {path for definition in DEFINITIONS for path in Lists.read(definition, "\t", "utf-8").files}
    assert set(FOLDER.glob("*/*.lst")) - used == set()


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*/*.lst")), ids=lambda path: f"{path.parent.name}/{path.name}")
def test_no_line_is_repeated_or_padded(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    assert [line for line, count in Counter(lines).items() if count > 1 or line != line.strip()] == []


def test_scores_are_in_steps_and_leave_kinds_of_people_out():
    entries = [entry for definition in DEFINITIONS for entry in scored(definition)]
    assert {abs(score) for _, score in entries} == {0.25, 0.5, 0.75, 1}
    assert {text for text, _ in entries} & set(KINDS_OF_PEOPLE.split()) == set()
