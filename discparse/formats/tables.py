"""Relations as flat records, and CSV that a spreadsheet opens as text."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from discparse.document import Document, Span

COLUMNS = (
    *("doc_id", "type", "sense", "confidence", "connective", "implied_connective", "arg1", "arg2"),
    *("connective_ranges", "arg1_ranges", "arg2_ranges"),
)
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """A space for each character that XML, and so a spreadsheet, cannot hold."""
    return _UNWRITABLE.sub(" ", text)


def span_list(span: Span) -> str:
    """The PDTB's notation: `0..12;20..31`."""
    return ";".join(f"{start}..{end}" for start, end in span.ranges)


def records(document: Document) -> Iterator[dict[str, str | float]]:
    for r in document.relations:
        spans = (r.connective, r.arg1, r.arg2)
        texts = (r.connective.text, r.implied_connective or "", r.arg1.text, r.arg2.text)
        values: tuple[str | float, ...] = (document.id, r.type, r.sense, r.confidence, *texts, *map(span_list, spans))
        yield dict(zip(COLUMNS, values, strict=True))


def _cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    value = printable(value)
    return f"'{value}" if _FORMULA.match(value) else value


def csv_lines(columns: Sequence[str], rows: Iterable[Iterable[object]]) -> Iterator[bytes]:
    """UTF-8 with a byte order mark, which Excel needs. Text that looks like a formula gets a leading apostrophe."""
    yield "\ufeff".encode()
    for row in chain([columns], rows):
        line = io.StringIO()
        csv.writer(line).writerow(map(_cell, row))
        yield line.getvalue().encode()


def relations_csv(documents: Iterable[Document]) -> Iterator[bytes]:
    return csv_lines(COLUMNS, (record.values() for document in documents for record in records(document)))


def plain_text(documents: Iterable[Document]) -> Iterator[bytes]:
    """Three lines for each relation, to read in a terminal."""

    def words(text: str) -> str:
        return "".join(filter(str.isprintable, " ".join(text.split())))

    for document in documents:
        yield f"# {words(document.id)}\n".encode()
        for r in document.relations:
            signal = (
                f' "{words(r.connective.text)}"'
                if r.connective
                else f" ({r.implied_connective})" * bool(r.implied_connective)
            )
            head = r.type if r.type == r.sense else f"{r.type}{signal}: {r.sense}"
            yield f"{head}, {r.confidence:.0%}\n  1: {words(r.arg1.text)}\n  2: {words(r.arg2.text)}\n".encode()
