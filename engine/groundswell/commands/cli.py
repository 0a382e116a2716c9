"""The group of commands, and how errors leave it."""

from typing import Any

import click

from groundswell.commands.annotate import annotate
from groundswell.commands.evaluate import evaluate
from groundswell.commands.export import export
from groundswell.commands.inspect import inspect
from groundswell.commands.query import query
from groundswell.commands.rules import rules
from groundswell.commands.run import demo, run
from groundswell.commands.terminal import printable
from groundswell.errors import GroundswellError


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GroundswellError as error:
            raise click.ClickException(printable(str(error))) from None
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            raise click.ClickException(printable(f"{error.filename or 'output'}: {error.strerror or error}.")) from None

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(
    cls=Commands,
    commands=[run, query, export, inspect, demo, rules, evaluate, annotate],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="groundswell")
def cli() -> None:
    """Find who held what opinion of what in web archives, and when that changed.

    To see it work, type: groundswell demo
    """
