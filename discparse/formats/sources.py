"""What users give as input: text files, folders, JSON Lines corpora and standard input."""

import io
import json
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from discparse.document import Document
from discparse.errors import InputError
from discparse.formats.files import decode, detect_encoding, open_bytes, visible_files

_CORPUS = re.compile(r"\.(jsonl|ndjson)(\.gz|\.xz)?$", re.IGNORECASE)
_TEXT = re.compile(r"\.txt(\.gz|\.xz)?$", re.IGNORECASE)
_UNDECODED = re.compile("[\udc80-\udcff]")
_HEAD = 1 << 20
STDIN = Path("-")


@dataclass(frozen=True)
class Source:
    """`name` is a text file's DocID, and the stem of the file that `batch` writes."""

    path: Path
    name: str

    @property
    def is_corpus(self) -> bool:
        return bool(_CORPUS.search(self.path.name))


@dataclass(frozen=True)
class Refusal:
    """A document that cannot be read. The reason names its place."""

    id: str
    reason: str


def _name(relative: Path) -> str:
    name = relative.as_posix().encode(errors="surrogateescape").decode(errors="backslashreplace")
    stem = (_CORPUS if _CORPUS.search(name) else _TEXT).sub("", name)
    return stem if stem.rpartition("/")[2].strip(".") else name


def find_sources(inputs: Sequence[Path], *, leave_out: Path | None = None) -> list[Source]:
    """The files, and those below the folders but not below `leave_out`. Two that would share a DocID are refused."""
    found: dict[str, Source] = {}
    for given in inputs:
        if given == STDIN:
            sources = [Source(STDIN, "stdin")]
        elif given.is_dir():
            files = visible_files(given, leave_out)
            sources = [Source(path, _name(path.relative_to(given))) for path in files]
        elif given.exists():
            sources = [Source(given, _name(Path(given.name)))]
        else:
            raise InputError(f"{given}: no such file or folder; check the path")
        for source in sources:
            if (other := found.setdefault(source.name, source)) is not source:
                raise InputError(
                    f"{other.path} and {source.path} would both get the DocID {source.name}; "
                    "rename one, or give their common folder"
                )
    return list(found.values())


@dataclass(frozen=True, kw_only=True)
class SourceReader:
    max_characters: int
    encoding: str | None = None
    id_field: str = "id"
    text_field: str = "text"

    def read(self, source: Source) -> Iterator[Document | Refusal]:
        """Nothing is raised: what cannot be read becomes a refusal."""
        try:
            if source.path == STDIN:
                yield self._text(sys.stdin.buffer, source.name, "standard input")
                return
            with open_bytes(source.path) as file:
                yield from (
                    self._corpus(file, source) if source.is_corpus else [self._text(file, source.name, source.path)]
                )
        except InputError as error:
            yield Refusal(source.name, str(error))
        except OSError as error:
            yield Refusal(source.name, f"{source.path}: {error.strerror}; check the file")

    def _text(self, file: IO[bytes], doc_id: str, place: object) -> Document:
        limit = 4 * self.max_characters + 4
        data = b"".join(_blocks(file, limit))
        check_size(len(data) if len(data) > limit else 0, self.max_characters, place)
        text = decode(data, place, self.encoding)
        check_size(len(text), self.max_characters, place)
        return Document(doc_id, text)

    def _corpus(self, file: IO[bytes], source: Source) -> Iterator[Document | Refusal]:
        head = file.read(_HEAD)
        if len(head) == _HEAD:  # Cut where no character is split, in UTF-8 or in UTF-16.
            head = head[: max(head.rfind(b"\n"), head.rfind(b" "), 0) // 2 * 2 + 2].rstrip(bytes(range(128, 256)))
        encoding = detect_encoding(head, source.path, self.encoding)
        file.seek(0)
        lines = io.TextIOWrapper(file, encoding, "surrogateescape")
        limit, number = 12 * self.max_characters + _HEAD, 0  # JSON spends up to 12 characters on one.
        try:
            while line := lines.readline(limit):
                number += 1
                place, whole = f"{source.path}, line {number}", len(line) < limit
                while len(line) == limit and not line.endswith("\n"):
                    line = lines.readline(limit)
                try:
                    check_size(0 if whole else limit, self.max_characters, place)
                    if line.strip("\ufeff \t\n"):
                        yield self._record(line.lstrip("\ufeff"), place)
                except InputError as error:
                    yield Refusal(f"{source.name}:{number}", str(error))
        except UnicodeError as error:
            raise InputError(f"{source.path}: not {encoding} after line {number}; name its --encoding") from error

    def _record(self, line: str, place: str) -> Document:
        if _UNDECODED.search(line):
            raise InputError(
                f"{place}: not in the encoding of the file's first lines; name the right one with --encoding"
            )
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{place}: not JSON ({error}); write one object a line") from error
        doc_id, text = (
            record.get(name) if isinstance(record, dict) else None for name in (self.id_field, self.text_field)
        )
        if type(doc_id) not in (str, int):
            raise InputError(f"{place}: no string or integer in the field {self.id_field!r}; name it with --id-field")
        if not isinstance(text, str):
            raise InputError(f"{place}: no string in the field {self.text_field!r}; name it with --text-field")
        check_size(len(text), self.max_characters, place)
        return Document(str(doc_id).encode(errors="backslashreplace").decode(), text)


def _blocks(file: IO[bytes], limit: int) -> Iterator[bytes]:
    while limit >= 0 and (block := file.read(_HEAD)):
        limit -= len(block)
        yield block


def check_size(characters: int, limit: int, place: object) -> None:
    if characters > limit:
        raise InputError(f"{place}: longer than the limit of {limit:,} characters; split it, or raise --max-characters")
