"""`groundswell evaluate`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from groundswell.commands.options import examples_option, language_option, pipeline_option, types_option
from groundswell.commands.terminal import console, echo, one_line, plural, table

if TYPE_CHECKING:
    from groundswell.authoring.scores import Evaluation

RULES_SHOWN = 15


@click.command()
@click.argument("gold", nargs=-1, required=True, type=Path, metavar="GOLD...")
@pipeline_option
@click.option("--key", metavar="SET", help="The gold annotation set.  [default: Key, or else the default set]")
@types_option
@click.option("--feature", "features", multiple=True, metavar="NAME", help="A feature that must agree too. Repeatable.")
@language_option
@examples_option
def evaluate(gold: Sequence[Path], pipeline: str | None, examples: int, **options: Any) -> None:
    """Measure precision, recall and F1 against gold data.

    GOLD is annotated documents (.xml, .bdocjs, a folder of them, or .jsonl), or a table of texts with a label
    (.csv, .tsv or .jsonl).
    """
    from groundswell import authoring

    evaluation = authoring.evaluate(authoring.load_rules(pipeline), gold, **options)
    _print_scores(evaluation)
    for rule, mistakes in list(evaluation.mistakes.items())[:RULES_SHOWN]:
        echo(f"\n{rule}: {plural(len(mistakes), 'error')}")
        for mistake in mistakes[:examples]:
            echo(f"  {mistake.place}: {mistake.cause}\n    {one_line(mistake.text)[:200]}")
    if rest := list(evaluation.mistakes.values())[RULES_SHOWN:]:
        echo(f"\n{plural(len(rest), 'other rule')}: {plural(sum(map(len, rest)), 'error')}")


def _print_scores(evaluation: "Evaluation") -> None:
    tallies = {**evaluation.tallies, "micro average": evaluation.micro}
    rows = [
        [name, f"{tally.gold:,}", f"{tally.found:,}", *(f"{x:.3f}" for x in (*tally.strict, *tally.lenient))]
        for name, tally in tallies.items()
    ]
    rows.append(
        ["macro average", "", "", *(f"{x:.3f}" for x in (*evaluation.macro(), *evaluation.macro(lenient=True)))]
    )
    headings = [
        plural(evaluation.documents, "document"),
        "Gold",
        "Found",
        "Strict P",
        "R",
        "F1",
        "Lenient P",
        "R",
        "F1",
    ]
    console().print(table(headings, rows, [False] + [True] * 8))
