"""The examples in the manual run."""

import re

import pytest

from groundswell import Grammar, Pipeline
from groundswell.demo import ARCHIVE
from helpers import ROOT, write_files

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda page: page.name
    )


def named_files(page):
    """The blocks whose first line is a comment with a file's name."""
    found = (re.match(r"(?:#|//) (\S+\.\w+)\n", block) for block in blocks(page, r"\w+"))
    return {match[1]: match.string for match in found if match}


@pages_with("python")
def test_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, named_files(page)))
    (tmp_path / "crawl.warc.gz").write_bytes(ARCHIVE.read_bytes())
    for block in blocks(page, "python"):
        exec(compile(block, str(page), "exec"), {"__name__": "__main__"})


@pages_with("jape")
def test_grammar_examples_load(page):
    for block in blocks(page, "jape"):
        assert Grammar(block if "Phase:" in block else f"Phase: Example\n{block}").phases[-1].rules


@pages_with("yaml")
def test_pipeline_examples_load(page, tmp_path):
    write_files(tmp_path, named_files(page))
    for name in named_files(page):
        assert not name.endswith(".yaml") or Pipeline.load(tmp_path / name).steps


@pages_with("sql")
def test_sql_examples_find_something_in_the_demo(page, demo_collection):
    for block in blocks(page, "sql"):
        assert demo_collection.sql(block).fetchall()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text(encoding="utf-8"))
    assert [link for link in re.findall(r"\]\(([^)#:]+)[)#]", prose) if not (page.parent / link).exists()] == []
