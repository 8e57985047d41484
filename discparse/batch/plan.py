"""Look the inputs over before any work starts, and cut the work into tasks."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from discparse.document import Document
from discparse.errors import InputError
from discparse.formats.sources import STDIN, Refusal, Source, SourceReader

# A corpus is cut at these sizes, so a change of them must change `Input.fingerprint`.
_TASK_CHARACTERS, _DOCUMENT_CHARACTERS = 100_000, 100
Item = Document | Refusal


@dataclass(frozen=True)
class Input:
    """The fingerprint changes with the file's bytes and with how they are read. `size` is roughly its characters."""

    source: Source
    fingerprint: str
    size: int
    pieces: int


@dataclass(frozen=True)
class Piece:
    """A text file, or a run of a corpus's documents."""

    input: Input
    number: int
    items: list[Item]

    @property
    def size(self) -> int:
        return self.input.size if self.input.pieces == 1 else sum(map(_size, self.items))


@dataclass(frozen=True)
class Task:
    pieces: list[Piece]

    @property
    def items(self) -> list[Item]:
        return [item for piece in self.pieces for item in piece.items]


def _size(item: Item) -> int:
    return _DOCUMENT_CHARACTERS + (len(item.text) if isinstance(item, Document) else 0)


def _runs(source: Source, reader: SourceReader) -> Iterator[list[Item]]:
    """At least one, so that an empty corpus gets its file too."""
    run: list[Item] = []
    size = 0
    for item in reader.read(source):
        if size >= _TASK_CHARACTERS:
            yield run
            run, size = [], 0
        run.append(item)
        size += _size(item)
    yield run


def _fingerprint(path: Path, reader: SourceReader) -> str:
    digest = hashlib.sha256(repr([*vars(reader).values(), _TASK_CHARACTERS, _DOCUMENT_CHARACTERS]).encode())
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, lambda: digest).hexdigest()[:32]
    except OSError:  # Reading it will say why.
        return ""


def survey(sources: list[Source], reader: SourceReader) -> list[Input]:
    """Refuses two documents with one DocID."""
    owners = {source.name: source for source in sources if not source.is_corpus}
    inputs = []
    for source in sources:
        if source.path == STDIN or (source.path.exists() and not source.path.is_file()):
            raise InputError(f"{source.path}: a batch reads its inputs again to resume; save this one to a file")
        size, pieces = source.path.stat().st_size if source.path.exists() else 0, 1
        if source.is_corpus:
            size = pieces = 0
            for run in _runs(source, reader):
                size, pieces = size + sum(map(_size, run)), pieces + 1
                for doc_id in (item.id for item in run if isinstance(item, Document)):
                    if doc_id in owners:
                        raise InputError(
                            f"{owners[doc_id].path} and {source.path} both hold the DocID {doc_id!r}; "
                            "give every document its own id"
                        )
                    owners[doc_id] = source
        inputs.append(Input(source, _fingerprint(source.path, reader), size, pieces))
    return inputs


def tasks(inputs: Iterable[Input], reader: SourceReader, wanted: Callable[[Piece], bool], limit: int) -> Iterator[Task]:
    """Small pieces share a task, up to about `limit` characters."""
    pieces: list[Piece] = []
    size = 0
    for one in inputs:
        for piece in filter(wanted, (Piece(one, n, run) for n, run in enumerate(_runs(one.source, reader)))):
            pieces.append(piece)
            size += piece.size + _DOCUMENT_CHARACTERS
            if size >= min(limit, _TASK_CHARACTERS):
                yield Task(pieces)
                pieces, size = [], 0
    if pieces:
        yield Task(pieces)
