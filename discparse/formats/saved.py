"""A whole parsed document as one JSON file."""

import json
from dataclasses import dataclass
from pathlib import Path

import msgspec

from discparse.document import Document
from discparse.errors import InputError
from discparse.formats.files import read_text, write_bytes

_VERSION = 1


@dataclass(frozen=True)
class _Saved:
    format_version: int
    document: Document


def save_document(document: Document, path: Path) -> None:
    write_bytes(path, json.dumps(msgspec.to_builtins(_Saved(_VERSION, document))).encode())


def load_document(path: Path) -> Document:
    try:
        data = json.loads(read_text(path))
        if isinstance(data, dict) and data.get("format_version", _VERSION) != _VERSION:
            raise InputError(
                f"{path}: format {data['format_version']} is not one that this release reads; upgrade discparse"
            )
        document = msgspec.convert(data, _Saved).document
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise InputError(f"{path}: {error}; give a file that Parse.save() wrote") from error
    spans = (span for relation in document.relations for span in (relation.arg1, relation.arg2, relation.connective))
    if not all(0 <= token < len(document.tokens) for span in spans for token in span.tokens):
        raise InputError(f"{path}: a relation names a token that the document lacks; save it again")
    return document
