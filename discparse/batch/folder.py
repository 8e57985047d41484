"""A batch's output folder.

NAME.json                        the relations of one input
documents.csv                    a row of counts for each document
.discparse/settings              the format version, models and options of all the results
.discparse/done/HASH             one input's name and fingerprint, then a row a line; written after NAME.json
.discparse/parts/HASH/KEY.*      the finished pieces of a corpus that is not yet whole
"""

import hashlib
import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from discparse.batch.plan import Input, Piece
from discparse.batch.work import Outcome, Row
from discparse.errors import InputError
from discparse.formats.files import PARTIAL_SUFFIX, atomic_write, write_bytes

TABLE = "documents.csv"
_VERSION = 1


@dataclass(frozen=True)
class _Done:
    """`output` is the size of NAME.json."""

    name: str
    fingerprint: str
    output: int


def _lines(rows: Iterable[object]) -> bytes:
    return b"".join(json.dumps(vars(row)).encode() + b"\n" for row in rows)


class BatchFolder:
    def __init__(self, path: Path, settings: dict[str, Any]) -> None:
        self.path, self._own = path, path / ".discparse"
        self._check(settings | {"format_version": _VERSION})
        for leftover in path.rglob(f".{'[0-9a-f]' * 32}{PARTIAL_SUFFIX}"):
            leftover.unlink()

    def _check(self, settings: dict[str, Any]) -> None:
        record = self._own / "settings"
        if not record.exists() or not any(self._own.glob("*/*")):
            write_bytes(record, json.dumps(settings, indent=1).encode())
            return
        try:
            before = msgspec.json.decode(record.read_bytes(), type=dict[str, Any])
        except msgspec.DecodeError as error:
            raise InputError(f"{record}: damaged; name another output folder") from error
        if changed := [name for name, value in settings.items() if before.get(name, value) != value]:
            was = ", ".join(f"{name.replace('_', '-')} {before[name]}" for name in changed)
            raise InputError(f"{self.path}: its results were made with {was}; repeat that, or name another folder")

    def output(self, name: str) -> Path:
        return self.path / f"{name}.json"

    def _place(self, kind: str, one: Input) -> Path:
        return self._own / kind / hashlib.sha256(one.source.name.encode()).hexdigest()[:32]

    def _part(self, one: Input, number: int, suffix: str) -> Path:
        return self._place("parts", one) / f"{one.fingerprint}-{number}.{suffix}"

    def _header(self, record: Path) -> _Done | None:
        """None unless the record and its output are there, and whole."""
        try:
            with record.open("rb") as file:
                done = msgspec.json.decode(file.readline(), type=_Done)
            return done if done.output < 0 or self.output(done.name).stat().st_size == done.output else None
        except (OSError, msgspec.DecodeError):
            return None

    def is_done(self, one: Input) -> bool:
        done = self._header(self._place("done", one))
        return done is not None and done.output >= 0 and done.fingerprint == one.fingerprint != ""

    def has(self, one: Input, number: int) -> bool:
        return self._part(one, number, "rows").exists()

    def store(self, piece: Piece, outcomes: Sequence[Outcome]) -> None:
        relations, rows = b"".join(o.relations for o in outcomes), _lines(o.row for o in outcomes)
        if piece.input.pieces > 1:
            write_bytes(self._part(piece.input, piece.number, "relations"), relations)
            write_bytes(self._part(piece.input, piece.number, "rows"), rows)
        else:
            failed = bool(outcomes) and all(outcome.row.error for outcome in outcomes)
            self._finish(piece.input, None if failed else [relations], [rows], retry=any(o.row.retry for o in outcomes))

    def join(self, one: Input) -> None:
        """Put a corpus's output together, once every piece is stored."""

        def parts(suffix: str) -> Iterator[bytes]:
            return (self._part(one, number, suffix).read_bytes() for number in range(one.pieces))

        retry = any(json.loads(line)["retry"] for part in parts("rows") for line in part.splitlines())
        self._finish(one, parts("relations"), parts("rows"), retry=retry)

    def _finish(self, one: Input, relations: Iterable[bytes] | None, rows: Iterable[bytes], *, retry: bool) -> None:
        record, output, size = self._place("done", one), self.output(one.source.name), -1
        was_ours = record.exists()
        record.unlink(missing_ok=True)
        if relations is not None:
            with atomic_write(output) as file:
                size = sum(map(file.write, relations))
        elif was_ours:
            output.unlink(missing_ok=True)
        with atomic_write(record) as file:
            file.write(_lines([_Done(one.source.name, "" if retry else one.fingerprint, size)]))
            file.writelines(rows)
        shutil.rmtree(self._place("parts", one), ignore_errors=True)

    def rows(self) -> Iterator[tuple[str, Row]]:
        """Every document of the folder, with its input's name, in the order of those names."""
        headers = ((self._header(record), record) for record in (self._own / "done").glob("[!.]*"))
        for name, record in sorted((done.name, record) for done, record in headers if done):
            with record.open("rb") as file:
                file.readline()
                try:
                    yield from ((name, msgspec.convert(json.loads(line), Row)) for line in file)
                except (ValueError, msgspec.ValidationError) as error:
                    raise InputError(f"{record}: damaged; remove it, and run the command again") from error
