"""Where results and messages go."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import click

from discparse.errors import InputError
from discparse.formats.files import atomic_write


def tell(message: str) -> None:
    """One line on standard error. Control characters from a file's name or text never reach the terminal."""
    click.echo(harmless(message), err=True)


def harmless(text: str) -> str:
    return "".join(character if character.isprintable() else repr(character)[1:-1] for character in text)


def warn(message: str) -> None:
    tell(f"Warning: {message}")


def refuse_overwriting(outputs: Iterable[Path | None], inputs: Iterable[Path]) -> None:
    taken = {path.resolve() for path in inputs}
    for path in filter(None, outputs):
        if path.resolve() in taken:
            raise InputError(f"{path}: is also an input or another output; name another file")
        taken.add(path.resolve())


@contextmanager
def destination(path: Path | None) -> Iterator[IO[bytes]]:
    """Standard output, a device or pipe, or a file that appears only when it is whole."""
    if path is None or path == Path("-"):
        yield sys.stdout.buffer
    elif path.is_dir():
        raise InputError(f"{path}: is a folder; name a file, or use `discparse batch`")
    else:
        with path.open("wb") if path.exists() and not path.is_file() else atomic_write(path.resolve()) as file:
            yield file
