"""`groundswell rules ...`."""

import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from groundswell.commands.options import (
    documents_option,
    examples_option,
    language_option,
    pipeline_option,
    types_option,
)
from groundswell.commands.terminal import echo, plural
from groundswell.errors import suggest

rules_argument = click.argument("name", required=False, metavar="[RULES]")
collection_argument = click.argument("collection", type=Path, metavar="COLLECTION")


@click.group()
def rules() -> None:
    """Write, check and try out grammars and word lists.

    RULES is a pipeline's name, file or folder, or a .jape or .def file to run after the annie pipeline. It is
    pipeline.yaml in the working folder by default, or else the shipped 'default'.
    """


@rules.command()
@click.argument("folder", type=Path)
def init(folder: Path) -> None:
    """Copy the shipped rules, lists and pipeline to a new folder."""
    from groundswell import authoring

    authoring.init(folder)
    quoted = shlex.quote(str(folder))
    echo(
        f"The rules are in {folder}. While you edit them, keep this running:\n  groundswell rules test {quoted} --watch"
    )
    echo(f"To use them:\n  groundswell run INPUT --out DIR --pipeline {quoted}")


@rules.command()
@rules_argument
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
def check(name: str | None, strict: bool) -> None:
    """Find errors and likely mistakes without running anything."""
    from groundswell import authoring

    findings = authoring.check(name)
    for finding in findings:
        echo(f"{finding.severity}: {finding.message}")
    errors = sum(finding.severity == "error" for finding in findings)
    echo(f"{plural(errors, 'error')}, {plural(len(findings) - errors, 'warning')}", err=True)
    raise SystemExit(int(bool(errors or (strict and findings))))


@rules.command()
@rules_argument
@click.option("--watch", is_flag=True, help="Run again whenever a file is saved, until Ctrl-C.")
@click.option("--strict", is_flag=True, help="Fail if a rule has no example.")
def test(name: str | None, watch: bool, strict: bool) -> None:
    """Run the example sentences that the rules carry."""
    from groundswell import authoring
    from groundswell.commands import rule_reports

    if not watch:
        report = authoring.run_examples(authoring.load_rules(name))
        rule_reports.print_examples(report)
        raise SystemExit(int(bool(report.failures or (strict and report.untested))))
    try:
        for result in authoring.watch_examples(name):
            click.clear()
            rule_reports.print_examples(result)
            echo("Waiting for a save. Ctrl-C ends.", err=True)
    except KeyboardInterrupt:
        pass


@rules.command()
@click.argument("text")
@pipeline_option
@click.option("--rule", metavar="NAME", help="Say where this rule fired, or else what stopped it.")
@click.option("--removed", is_flag=True, help="Also show the annotations that a rule removed.")
@types_option
@language_option
def explain(
    text: str, pipeline: str | None, rule: str | None, removed: bool, types: Sequence[str], language: str | None
) -> None:
    """Show each annotation of TEXT with its rule, and each score's history."""
    from groundswell import authoring
    from groundswell.commands import rule_reports

    loaded = authoring.load_rules(pipeline)
    for name in sorted(set(types) - {made.rpartition(":")[2] for made in loaded.makes}):
        raise click.BadParameter(f"Nothing makes {name}. {suggest(name, loaded.makes)}", param_hint="--type")
    explanation = authoring.explain(loaded, text, rule=rule, language=language)
    rule_reports.print_explanation(explanation, types, removed=removed or bool(types))


@rules.command()
@click.argument("pattern")
@collection_argument
@click.option("--input", "inputs", multiple=True, metavar="TYPE", help="A type to see.  [default: Token and its own]")
@click.option(
    "--control", type=click.Choice(["appelt", "brill", "all", "first", "once"]), default="appelt", help="As in a phase."
)
@click.option("--limit", type=click.IntRange(0), default=50, show_default=True, metavar="N", help="Lines; 0 for all.")
@click.option("--format", "style", type=click.Choice(["table", "csv", "jsonl"]), default="table", help="Output.")
def find(pattern: str, collection: Path, inputs: Sequence[str], control: str, limit: int, style: str) -> None:
    """Show where PATTERN, a rule's left side, matches in a collection."""
    from groundswell import Collection, authoring
    from groundswell.commands import rule_reports

    with Collection.open(collection) as opened:
        rule_reports.print_lines(authoring.find(pattern, opened, inputs=inputs, control=control), limit, style)


@rules.command()
@collection_argument
@pipeline_option
@types_option
@examples_option
@documents_option
def diff(collection: Path, pipeline: str | None, types: Sequence[str], examples: int, limit: int | None) -> None:
    """Show what edited rules would gain, lose and change in a collection.

    Without --pipeline or a pipeline.yaml here, the collection's own pipeline is tried, as its files are now.
    """
    from groundswell import Collection, authoring
    from groundswell.commands import rule_reports

    with Collection.open(collection) as opened:
        edited = authoring.load_rules(pipeline, base=opened.manifest.settings.pipeline)
        rule_reports.print_difference(authoring.diff(edited, opened, types=types, examples=examples, most=limit))


@rules.command()
@collection_argument
@pipeline_option
@documents_option
def profile(collection: Path, pipeline: str | None, limit: int | None) -> None:
    """Show matches and time by phase and rule, and the rules that never fire."""
    from groundswell import Collection, authoring
    from groundswell.commands import rule_reports

    with Collection.open(collection) as opened:
        chosen = authoring.load_rules(pipeline, base=opened.manifest.settings.pipeline)
        rule_reports.print_profile(authoring.profile(chosen, opened, most=limit))
