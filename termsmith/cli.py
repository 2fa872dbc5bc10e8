"""The `termsmith` command. Each subcommand is imported on use, so that `--help` is instant."""

import os
import sys
from contextlib import suppress
from importlib import import_module
from typing import NamedTuple

import click

from thesaurus.core.errors import TermsmithError


class Entry(NamedTuple):
    module: str
    summary: str
    needs_django: bool = False


COMMANDS = {
    "serve": Entry("serve", "Start the web application (the default).", needs_django=True),
    "categorize": Entry("categorize", "Sort a file of terms into domains."),
    "graph": Entry("graph", "Find the themes of documents."),
    "evaluate": Entry("evaluate", "Measure how well a file of examples can be learnt."),
    "categorize-documents": Entry("categorize_documents", "Sort documents into domains."),
    "import": Entry("import_", "Load a file into a thesaurus.", needs_django=True),
    "export": Entry("export", "Write a thesaurus to a file.", needs_django=True),
    "user": Entry("user", "Add people and let them sign in.", needs_django=True),
    "worker": Entry("worker", "Run background jobs.", needs_django=True),
    "beat": Entry("beat", "Wake a team server's workers for due jobs.", needs_django=True),
    "backup": Entry("backup", "Save the whole installation to a file.", needs_django=True),
    "restore": Entry("restore", "Load a backup into an empty installation.", needs_django=True),
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if not (entry := COMMANDS.get(cmd_name)):
            return None
        if entry.needs_django:
            os.environ["DJANGO_SETTINGS_MODULE"] = "termsmith.settings"
            import_module("django").setup()
        return import_module(f"termsmith.commands.{entry.module}").command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, entry.summary) for name, entry in COMMANDS.items()])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ctx.help_option_names):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        try:
            super().invoke(ctx)
            sys.stdout.flush()  # while a full disk can still be reported
        except TermsmithError as error:
            raise click.ClickException(str(error)) from error
        except UnicodeEncodeError as error:
            raise click.ClickException(f"{error.object!a:.80} is not valid text.") from error
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            with suppress(OSError):
                sys.stdout.close()  # or Python would try again, and complain, as it exits
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{place}{error.strerror or error}.") from error


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
def main() -> None:
    """Termsmith sorts a thesaurus's terms into domains, and learns from your decisions."""
