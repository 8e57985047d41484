"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from discparse.pipeline.options import CHOICES, MAX_CHARACTERS

_Command = TypeVar("_Command", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)
FOLDER = click.Path(path_type=Path, exists=True, file_okay=False)


def _choice(name: str, text: str) -> Callable[[_Command], _Command]:
    default = None if name == "only" else CHOICES[name][0]
    return click.option(f"--{name}", type=click.Choice(CHOICES[name]), default=default, show_default=True, help=text)


def together(*options: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    def decorate(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


model = click.option("--model", default="fast", show_default=True, help="fast, accurate or a model folder.")
device: Callable[[Any], Any] = _choice("device", "Where the encoder runs.")
stanza: Callable[[Any], Any] = _choice("stanza", "The small shipped Stanza models, or Stanza's own English ones.")
threads = click.option("--threads", type=click.IntRange(1), help="Cores to use. The default is all of them.")
encoding = click.option("--encoding", help="Encoding of the texts, if not UTF-8, UTF-16 or Windows-1252.")
relations: Callable[[Any], Any] = together(
    click.option(
        "--implicit",
        default="joint",
        show_default=True,
        help="Classifier of implicit senses: joint, cgnn, biattention or a folder.",
    ),
    _choice("convention", "How arguments are drawn. gdtb leaves them as the model learnt them."),
    _choice("senses", "The shared task's 15 senses, or PDTB-3's own."),
    _choice("only", "Find only connectives and their senses."),
    click.option("--min-confidence", type=click.FloatRange(0, 1), default=0.0, help="Drop less certain relations."),
    stanza,
    device,
    threads,
)
line_paragraphs = click.option("--line-paragraphs", is_flag=True, help="Each line is a paragraph, not only each block.")
text: Callable[[Any], Any] = together(
    line_paragraphs,
    click.option(
        "--max-characters",
        type=click.IntRange(1),
        default=MAX_CHARACTERS,
        show_default=True,
        help="Refuse a longer document.",
    ),
)
fields: Callable[[Any], Any] = together(
    click.option("--id-field", default="id", show_default=True, help="Field with the DocID in a JSON Lines corpus."),
    click.option("--text-field", default="text", show_default=True, help="Field with the text in such a corpus."),
)
