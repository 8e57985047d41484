"""Bytes in and out: decoding, compression, and files that appear whole or not at all."""

import gzip
import lzma
import os
import re
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

import charset_normalizer

from discparse.errors import InputError

COMPRESSED = (".gz", ".xz")
PARTIAL_SUFFIX = ".partial"
# In order of preference: Windows-1252 is almost never valid UTF-8, however odd a text looks.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_UNTYPED = re.compile("[\x00-\x06\x0e-\x19]")
_DOCUMENT_FORMATS = {
    b"%PDF-": "a PDF; get the text out with `pdftotext`",
    b"PK\x03\x04": "a Word file or another ZIP archive; unpack it, or get the text out with `pandoc -t plain`",
    b"\xd0\xcf\x11\xe0": "an old Word file; save it as plain text",
    b"{\\rtf": "an RTF file; get the text out with `pandoc -t plain`",
}


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a plain, gzip or xz file for reading."""
    try:
        with {".gz": gzip.open, ".xz": lzma.open}.get(path.suffix.lower(), open)(path, "rb") as file:  # type: ignore[operator]
            yield cast(IO[bytes], file)
    except FileNotFoundError as error:
        raise InputError(f"{path}: no such file; check the path") from error
    except IsADirectoryError as error:
        raise InputError(f"{path}: is a folder; name a file inside it") from error
    except PermissionError as error:
        raise InputError(f"{path}: permission denied; make the file readable") from error
    except (gzip.BadGzipFile, lzma.LZMAError, zlib.error, EOFError) as error:
        raise InputError(f"{path}: damaged archive ({error}); compress or copy it again") from error


def detect_encoding(data: bytes, name: object, encoding: str | None = None) -> str:
    """UTF-8, UTF-16 or Windows-1252, unless `encoding` is given."""
    for signature, advice in _DOCUMENT_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"{name}: this is {advice}")
    if encoding:
        try:
            "".encode(encoding), b"a".decode(encoding, "ignore")
        except (LookupError, UnicodeError) as error:
            raise InputError(f"unknown encoding {encoding!r}; use a Python codec name such as latin-1") from error
        return encoding
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1e9, preemptive_behaviour=False)
    match = min(matches, key=lambda match: match.encoding == _ENCODINGS[-1], default=None)
    if match is None or len(_UNTYPED.findall(sample := str(match)[:100_000])) > 3 + len(sample) / 20:
        raise InputError(
            f"{name}: binary data, or text in none of UTF-8, Windows-1252 and UTF-16 with a byte order mark; "
            "save it as plain text, or name its encoding, as in --encoding utf-16-le"
        )
    return match.encoding


def decode(data: bytes, name: object, encoding: str | None = None) -> str:
    """Line ends stay as they are; a byte order mark goes."""
    encoding = detect_encoding(data, name, encoding)
    try:
        return data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError as error:
        raise InputError(f"{name}: not {encoding} ({error}); name the right one with --encoding") from error


def read_text(path: Path, encoding: str | None = None) -> str:
    with open_bytes(path) as file:
        return decode(file.read(), path, encoding)


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    """Write beside `path` under a hidden name, and rename when all is on disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}{PARTIAL_SUFFIX}")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_bytes(path: Path, data: bytes) -> None:
    with atomic_write(path) as file:
        file.write(data)


def visible_files(folder: Path, leave_out: Path | None = None) -> list[Path]:
    """The files below `folder` in name order, passing over hidden files and folders."""
    found, unwanted = [], leave_out and leave_out.resolve()

    def wanted(path: Path) -> bool:
        return not path.name.startswith(".") and (
            not unwanted or path.name != unwanted.name or path.resolve() != unwanted
        )

    def refuse(error: OSError) -> None:
        raise InputError(f"{error.filename}: {error.strerror}; make the folder readable")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if wanted(Path(parent, name))]
        found += [path for name in names if wanted(path := Path(parent, name)) and not path.is_fifo()]
    return sorted(found)


def is_safe_name(name: str) -> bool:
    """Whether `folder / name` is a file below `folder`."""
    path = Path(name)
    return bool(path.name) and "\0" not in name and not path.anchor and ".." not in path.parts
