import re

import pytest

from groundswell.annotations import Batch
from groundswell.language.coreference import NameCoreference

KINDS = {"p": "person", "o": "organization", "l": "location"}
MARKED = re.compile(r"\[(.) ([^]=]+)(?:=([^]]+))?]")


def document(marked):
    """[p Ann Lee] is a person that the tagger found, and [p Lee=Ann] one given with the name Ann."""
    annotations = [
        {
            "type": "Entity",
            "start": match.start(2),
            "end": match.end(2),
            "features": {"kind": KINDS[match[1]], "name": match[3] or match[2]},
            "rule": None if match[3] else "tagger",
        }
        for match in MARKED.finditer(marked)
    ]
    return {"text": marked, "annotations": annotations}


def resolved(*marked, feature="name"):
    batch = Batch.from_dicts(map(document, marked))
    NameCoreference()(batch)
    return [entity.features[feature] for own in batch for entity in own.annotations("Entity")]


@pytest.mark.parametrize(
    ("marked", "name"),
    [
        ("[p Romney] [p Mitt Romney] [p Mr. Romney] [p Mitt] [p ROMNEY]", "Mitt Romney"),
        ("[p Vice President Joe Biden] [p Biden]", "Joe Biden"),
        ("[p Hillary Clinton] [p Hillary Rodham Clinton] [p Clinton]", "Hillary Rodham Clinton"),
        ("[p Osama bin Laden] [p bin Laden]", "Osama bin Laden"),
        ("[p Bashar al-Assad] [p Assad]", "Bashar al-Assad"),
        ("[o FBI] [o Federal Bureau of Investigation] [o F.B.I.]", "Federal Bureau of Investigation"),
        ("[o Department of Justice] [o DOJ]", "Department of Justice"),
        ("[l U.S.] [l United States]", "United States"),
        ("[o Apple Inc.] [o Apple]", "Apple Inc."),
        ("[p Mitt Romney=Willard] [p Romney]", "Willard"),
    ],
)
def test_mentions_of_one_thing_get_its_fullest_name(marked, name):
    assert set(resolved(marked)) == {name}


@pytest.mark.parametrize(
    "marked",
    [
        "[p Denzel Washington] [l Washington]",
        "[p Donald Trump] [p Donald Trump Jr.]",
        "[o Bank of America] [l America]",
        "[l U.S.] [o U.S. Senate]",
        "[p Ann Lee Ann Marie Lee] [p Ann Lee]",
        "[o Acme Logistics] [p Al]",
        "[p Mitt Romney] [p Romney=The candidate]",
    ],
)
def test_different_things_stay_apart(marked):
    assert len(set(resolved(marked))) == 2


def test_a_shared_surname_means_the_nearest_earlier_full_name():
    names = resolved("[p Clinton] [p Bill Clinton] [p Clinton] [p Hillary Clinton] [p Bill] [p Clinton]")
    bill, hillary = "Bill Clinton", "Hillary Clinton"
    assert names == ["Clinton", bill, bill, hillary, bill, hillary]


def test_a_surname_is_not_taken_for_a_first_name():
    assert resolved("[p Ann Lee] [p Lee Street] [p Lee]")[-1] == "Ann Lee"


def test_a_relative_does_not_take_the_surname(analyse):
    batch = analyse("Obama spoke. His wife, Michelle Obama, listened. Then Obama left.")
    assert [e.features["name"] for e in batch[0].annotations("Entity")] == ["Obama", "Michelle Obama", "Obama"]


def test_one_thing_has_one_kind():
    assert set(resolved("[p Mitt Romney] [o Romney] [p Romney]", feature="kind")) == {"person"}


def test_documents_do_not_share_names():
    assert resolved("[p Mitt Romney]", "", "[p Romney]") == ["Mitt Romney", "Romney"]


def test_many_people_with_one_surname():
    names = [f"Ann{number} Lee" for number in range(5000)]
    assert resolved(" ".join(f"[p {name}] [p Lee]" for name in names))[1::2] == names


def test_a_title_keeps_a_wife_apart_from_her_husband():
    assert resolved("[p Bill Clinton] and [p Mrs. Clinton] and [p Mr Clinton]") == [
        "Bill Clinton",
        "Clinton",
        "Bill Clinton",
    ]
    assert resolved("[p Hillary Clinton], [p Bill Clinton] and [p Mrs. Clinton]")[-1] == "Hillary Clinton"
