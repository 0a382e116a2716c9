"""A rule author's first hour, through the command line."""

import json

from click.testing import CliRunner

from groundswell import Batch
from groundswell.commands.cli import cli
from groundswell.interchange import read_document
from helpers import write_files, write_rows


def groundswell(*arguments, code=0):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.stdout


def test_copying_editing_and_trying_out_the_rules(tmp_path, monkeypatch, demo_collection):
    groundswell("rules", "init", tmp_path / "mine")
    monkeypatch.chdir(tmp_path / "mine")
    assert groundswell("rules", "check", "--strict") == ""
    assert "Nothing differs in 52 documents" in groundswell("rules", "diff", demo_collection.folder)

    rule = """Phase: Mine Input: Opinion Options: control = appelt
        Rule: Books Example: "The library is [wonderful]." gives {Opinion.score == 0.1}
        ({Opinion.target == library}):o --> :o.Opinion.score = 0.2"""
    main = (tmp_path / "mine/rules/en/main.jape").read_text(encoding="utf-8")
    write_files(tmp_path / "mine/rules/en", {"mine.jape": rule, "main.jape": f"{main}\nmine\n"})
    assert "mine.jape:2:21: Rule Books: it gave [wonderful]" in groundswell("rules", "test", code=1)
    assert "0.2  Mine.Books  [wonderful]" in groundswell("rules", "explain", "The library is wonderful.")
    assert "which has target = 'bridge'" in groundswell(
        "rules", "explain", "The bridge is wonderful.", "--rule", "Books"
    )
    assert "Opinion, Mine.Books:" in groundswell("rules", "diff", demo_collection.folder)
    assert "Never fired: " in groundswell("rules", "profile", demo_collection.folder, "--limit", 5)
    gold = write_rows(tmp_path / "gold.jsonl", [{"text": "The library is awful.", "label": "negative"}])
    assert "Mine.Books: 1 error" in groundswell("evaluate", gold)


def test_find_prints_a_concordance(demo_collection):
    pattern = "{Token.root == be} {Token.root == not} {Token.root == lazy}"
    assert "Odile Farthing [is not lazy]." in groundswell("rules", "find", pattern, demo_collection.folder)
    assert (
        json.loads(groundswell("rules", "find", pattern, demo_collection.folder, "--limit", 1, "--format", "jsonl"))[
            "match"
        ]
        == "is not lazy"
    )


def test_a_gate_grammar_runs_on_text_files_and_gives_gate_documents(tmp_path):
    grammar = """Phase: Visits Input: Person Location Date Split Options: control = appelt
        Rule: Visit (({Person}):who {Location} {Date}):all --> :all.Visit = {who = :who.Person.surname}"""
    write_files(
        tmp_path,
        {"g.jape": grammar, "in/a.txt": "Mary Olsen flew to France on 3 May 2019.", "in/b.txt": "Nobody came."},
    )
    groundswell("annotate", tmp_path / "in", "-o", tmp_path / "out", "-p", tmp_path / "g.jape")
    batch = Batch.from_dicts(map(read_document, sorted((tmp_path / "out").iterdir())))
    assert [[visit.features for visit in document.annotations("Visit")] for document in batch] == [
        [{"who": "Olsen"}],
        [],
    ]
    assert set(batch.types()) >= {"Token", "SpaceToken", "Split", "Sentence", "Person", "Location", "Date"}
    groundswell("annotate", tmp_path / "in", "-o", tmp_path / "out", "-p", "annie", code=1)
