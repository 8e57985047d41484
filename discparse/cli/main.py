"""The `discparse` command, and how it reports errors."""

import os
import sys
import warnings
from typing import Any

import click

from discparse import __version__
from discparse.cli import batch, conll, convert, pairs, parse, score, serve, train
from discparse.cli.output import harmless, warn
from discparse.errors import DiscparseError, DiscparseWarning


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        named = not args or args[0] in (*self.commands, "--help", "-h", "--version")
        return super().parse_args(ctx, args if named else ["parse", *args])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                warnings.simplefilter("always", DiscparseWarning)
                warnings.showwarning = lambda message, *_, **__: warn(str(message))
                result = super().invoke(ctx)
            sys.stdout.flush()
            return result
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes once more as it exits.
            ctx.exit(0)
        except DiscparseError as error:
            raise click.ClickException(harmless(" ".join(str(error).split("\n")))) from error
        except OSError as error:
            place = error.filename2 or error.filename or "the output"
            message = f"{place}: {error.strerror or error}; mend that, and run the command again"
            raise click.ClickException(harmless(message)) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="discparse")
def main() -> None:
    """Find how the clauses and sentences of an English text relate.

    \b
    discparse raw.txt > relations.json     is short for `discparse parse raw.txt`
    discparse raw.txt --format html -o page.html
    """


for _command in (
    *(parse.parse, batch.batch, serve.serve, conll.conll, score.score, score.validate, score.evaluate, convert.convert),
    *(train.train, train.distil, pairs.train_implicit, pairs.experiment, pairs.attention),
):
    main.add_command(_command)
