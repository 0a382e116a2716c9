"""Options that several commands share."""

import click

RULES_HELP = (
    "A pipeline's name, file or folder; or a .jape or .def file, to run after the annie pipeline.  "
    "[default: pipeline.yaml here, or else 'default']"
)

pipeline_option = click.option("-p", "--pipeline", metavar="RULES", help=RULES_HELP)
language_option = click.option("--language", metavar="CODE", help="The texts' language.  [default: identified]")
examples_option = click.option(
    "--examples", type=click.IntRange(0), default=3, show_default=True, metavar="N", help="Examples for each rule."
)
documents_option = click.option("--limit", type=click.IntRange(1), metavar="N", help="Use only the first N documents.")
types_option = click.option(
    "--type", "types", multiple=True, metavar="TYPE", help="Only this annotation type. Repeatable."
)
replay_option = click.option(
    "--replay-prefix",
    envvar="GROUNDSWELL_REPLAY_PREFIX",
    show_envvar=True,
    metavar="URL",
    help="Your pywb or Wayback collection's address, for links to the captures.",
)
