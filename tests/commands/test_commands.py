import csv
import io
import json
import runpy
import subprocess
import sys
from datetime import datetime, time, timedelta
from gzip import decompress

import pytest

from groundswell.commands.cli import cli
from groundswell.demo import ARCHIVE
from helpers import ROOT, command, word_pipeline, write_files, write_rows

DEMO = runpy.run_path(str(ROOT / "demo/make_archive.py"))


def test_the_demo_finds_the_planted_turns_and_no_others(demo_collection):
    events = demo_collection.sql(
        "SELECT target, begins, ends, types, len(keywords) FROM events ORDER BY begins"
    ).fetchall()
    monday = datetime.combine(DEMO["TOWN"]["first_story"], time()) - timedelta(days=1)
    assert [event[0] for event in events] == [turn["target"] for turn in DEMO["TOWN"]["turns"]]
    for (_, begins, ends, types, keywords), turn in zip(events, DEMO["TOWN"]["turns"], strict=True):
        assert abs(begins - monday - timedelta(weeks=turn["weeks"][0] - 1)) <= timedelta(weeks=1)
        assert abs(ends - monday - timedelta(weeks=turn["weeks"][-1])) <= timedelta(weeks=1)
        assert ({"Opinion+", "Positive+"} if turn["direction"] == "up" else {"Opinion-", "Negative+"}) <= set(types)
        assert keywords >= 3


def test_the_demos_targets_have_one_name_each(demo_collection):
    targets = demo_collection.sql("SELECT DISTINCT target FROM opinions WHERE target NOT NULL").fetchall()
    assert {name for (name,) in targets} == {turn["target"] for turn in DEMO["TOWN"]["turns"]} | {
        "library",
        "Saltmere Rovers",
    }


def test_the_shipped_archive_is_what_its_script_writes():
    DEMO["write_archive"](written := io.BytesIO())
    assert decompress(written.getvalue()) == decompress(ARCHIVE.read_bytes())


def test_the_demo_says_that_it_is_fiction_and_what_to_type_next(tmp_path):
    done = command("demo", cwd=tmp_path)
    assert done.returncode == 0
    assert "fiction" in done.stderr
    assert all(part in done.stdout for part in ("52 stories", "Top targets", "Top events", "Odile Farthing"))
    suggested = [line.strip() for line in done.stdout.splitlines() if line.startswith("  groundswell ")]
    assert len(suggested) == 2
    for line in suggested:
        subprocess.run(
            line.replace("groundswell", f"{sys.executable} {ROOT}/cli.py"), shell=True, check=True, cwd=tmp_path
        )
    assert (tmp_path / "demo-collection.ttl").stat().st_size > 100_000


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    source = write_rows(
        folder / "in.jsonl", [{"text": "=1+1 good [bold]X \x1b[2J\x9b é", "date": "2020-01-02T03:04:05+01:00"}]
    )
    source.write_text(source.read_text() + "{broken\n")
    return folder / "c", command("run", source, "--out", folder / "c", "--pipeline", word_pipeline(folder))


def test_damaged_input_gives_exit_code_3_and_is_in_the_summary(hostile):
    _, done = hostile
    assert done.returncode == 3
    assert "Skipped: " in done.stdout and "FROM skipped" in done.stdout


def test_query_formats_keep_text_as_text(hostile):
    sql = "SELECT text, published, -0.5 AS score, ['a', 'b'] AS list, NULL AS nothing FROM posts"
    table, comma, lines = (
        command("query", hostile[0], sql, "--format", style).stdout for style in ("table", "csv", "jsonl")
    )
    text = "=1+1 good [bold]X \x1b[2J\x9b é"
    assert json.loads(lines) == {
        "text": text,
        "published": "2020-01-02T02:04:05Z",
        "score": -0.5,
        "list": ["a", "b"],
        "nothing": None,
    }
    assert list(csv.reader(io.StringIO(comma)))[1] == [f"'{text}", "2020-01-02T02:04:05Z", "-0.5", '["a", "b"]', ""]
    assert "[bold]X" in table
    assert not {"\x1b", "\x9b"} & set(table + lines)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("run gone.warc --out c", 1, "gone.warc"),
        ("run in.jsonl --out c --pipeline bad.yaml", 1, "bad.jape:1:18: This '(' needs a ')'"),
        ("run in.jsonl --out .", 1, "folder"),
        ("run in.jsonl", 2, "--out"),
        ("query . SELECT", 1, "not a collection"),
        ("query COLLECTION SELEKT", 1, "syntax error"),
        ("query COLLECTION SELECT(text::INT)FROM(posts)", 1, "Error"),
        ("export COLLECTION -o c.doc", 1, ".ttl"),
        ("demo --out COLLECTION", 1, "a folder of its own"),
    ],
)
def test_a_mistake_gives_one_message_and_no_traceback(hostile, tmp_path, arguments, code, message):
    files = {
        "in.jsonl": '{"text": "x"}',
        "bad.yaml": "steps: [{use: grammar, path: bad.jape}]",
        "bad.jape": "Phase: P Rule: R ({A} --> {}",
    }
    done = command(*arguments.replace("COLLECTION", str(hostile[0])).split(), cwd=write_files(tmp_path, files))
    assert (done.returncode, done.stdout) == (code, "")
    assert message in done.stderr and "Traceback" not in done.stderr
    assert not (tmp_path / "c").exists()


def test_help_loads_no_heavy_library():
    code = "import sys, groundswell.commands; print({'numpy', 'numba', 'duckdb', 'spacy', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "set()\n"


def test_every_command_and_option_is_in_the_manual():
    manual = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    commands = cli.commands | {f"rules {name}": own for name, own in cli.commands["rules"].commands.items()}
    for name, subcommand in commands.items():
        assert subcommand.help and f"groundswell {name}" in manual
        assert all(max(p.opts, key=len) in manual for p in subcommand.params if p.param_type_name == "option")
