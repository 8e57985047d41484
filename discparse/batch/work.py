"""What a worker does: documents in, lines of relations and rows of counts out."""

import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from discparse.components.language import english_warning
from discparse.document import Document
from discparse.errors import DiscparseWarning, MissingExtraError, ModelError
from discparse.formats.conll import json_lines, system_records
from discparse.formats.sources import Refusal
from discparse.pipeline.loading import identity, load
from discparse.pipeline.parser import Parser


@dataclass(frozen=True)
class Row:
    """One document in the table. With `retry`, the error was not the document's own."""

    id: str
    words: int = 0
    sentences: int = 0
    types: dict[str, int] = field(default_factory=dict)
    senses: dict[str, int] = field(default_factory=dict)
    warning: str = ""
    error: str = ""
    retry: bool = False


@dataclass(frozen=True)
class Outcome:
    row: Row
    relations: bytes = b""


@dataclass(frozen=True)
class Job:
    """The arguments of `load`, and the checksums that the models must have on every worker."""

    choices: tuple[tuple[str, Any], ...]
    models: tuple[str, str]


@lru_cache(maxsize=1)
def _parser(job: Job) -> Parser:
    choices = dict(job.choices)
    if identity(choices["model"], choices["implicit"]) != job.models:
        raise ModelError(f"{choices['model']}: a worker has another model of this name; install the same everywhere")
    return load(**choices)


def _outcome(document: Document) -> Outcome:
    row = Row(
        document.id,
        words=sum(any(map(str.isalnum, token.text)) for token in document.tokens),
        sentences=len(document.sentences),
        types=dict(Counter(relation.type for relation in document.relations)),
        senses=dict(Counter(relation.sense for relation in document.relations)),
        warning=english_warning(document),
    )
    return Outcome(row, b"".join(json_lines(system_records([document]))))


def _parsed(parser: Parser, documents: Sequence[Document]) -> list[Outcome]:
    try:
        with warnings.catch_warnings(action="ignore", category=DiscparseWarning):
            return list(map(_outcome, parser.pipe(documents)))
    except (ModelError, MissingExtraError):
        raise
    except Exception as error:  # Whatever one document sets off must not stop the others.
        if len(documents) > 1:
            return [outcome for document in documents for outcome in _parsed(parser, [document])]
        return [failure(documents[0], f"{type(error).__name__}: {error}")]


def failure(item: Document | Refusal, cause: str) -> Outcome:
    if isinstance(item, Refusal):
        return Outcome(Row(item.id, error=item.reason))
    return Outcome(Row(item.id, error=f"{item.id}: could not be parsed ({cause})", retry=True))


def work(job: Job, items: Sequence[Document | Refusal]) -> list[Outcome]:
    documents = [item for item in items if isinstance(item, Document)]
    parsed = iter(_parsed(_parser(job), documents) if documents else ())
    return [next(parsed) if isinstance(item, Document) else failure(item, "") for item in items]
