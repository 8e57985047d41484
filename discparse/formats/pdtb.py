"""The PDTB's own files: pipe-delimited lines of versions 3 and 2, and `pdtb2.csv`."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

from discparse.document import Document, Span
from discparse.errors import InputError
from discparse.formats.files import read_text
from discparse.formats.tables import span_list

_PROVENANCE, _OURS = 32, "DISCPARSE::"
_RANGE = re.compile(r"\s*([0-9]{1,10})\.\.([0-9]{1,10})\s*")


@dataclass(frozen=True)
class _Layout:
    """Which column holds what. In version 2 a span's text stands two columns after its ranges."""

    version: int
    width: int
    connective: int
    inserted: int
    senses: tuple[int, ...]
    arg1: int
    arg2: int


_PDTB3 = _Layout(version=3, width=34, connective=1, inserted=7, senses=(8, 9, 11, 12), arg1=14, arg2=20)
_PDTB2 = _Layout(version=2, width=48, connective=3, inserted=9, senses=(11, 12, 13, 14), arg1=22, arg2=32)
_CSV_COLUMNS = {
    **{"Relation": 0, "Section": 1, "FileNumber": 2, "Connective_SpanList": 3, "Connective_RawText": 5, "Conn1": 9},
    **{"ConnHeadSemClass1": 11, "ConnHeadSemClass2": 12, "Conn2SemClass1": 13, "Conn2SemClass2": 14},
    **{"Arg1_SpanList": 22, "Arg1_RawText": 24, "Arg2_SpanList": 32, "Arg2_RawText": 34},
}


@dataclass(frozen=True)
class PdtbLine:
    """One relation, with character ranges only. `word` is its connective as typed. `fault` is why it is unread."""

    place: str
    doc_id: str
    version: int = 3
    type: str = ""
    senses: tuple[str, ...] = ()
    word: str = ""
    connective: Span = Span()
    arg1: Span = Span()
    arg2: Span = Span()
    fault: str = ""


def _line(cells: Sequence[str], layout: _Layout, place: str, doc_id: str) -> PdtbLine:
    spans = []
    for column in (layout.connective, layout.arg1, layout.arg2):
        matches = [_RANGE.fullmatch(piece) for piece in cells[column].split(";") if piece.strip()]
        if not all(matches):
            return PdtbLine(place, doc_id, fault=f"{cells[column][:40]!r} is not a list of ranges such as 0..12;20..31")
        ranges = tuple((int(match[1]), int(match[2])) for match in matches if match)
        spans.append(Span((), ranges, cells[column + 2] if layout.version == 2 else ""))
    senses = tuple(cells[column].strip() for column in layout.senses if cells[column].strip())
    word = cells[layout.inserted].strip().strip("_")
    return PdtbLine(place, doc_id, layout.version, cells[0].strip(), senses, word, spans[0], spans[1], spans[2])


def _pipe_lines(text: str, path: Path) -> Iterator[PdtbLine]:
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        cells, place, doc_id = (
            line.split("|"),
            f"{path}, line {number}",
            path.name.removesuffix(".pipe").removesuffix(".txt"),
        )
        if layout := {_PDTB3.width: _PDTB3, _PDTB2.width: _PDTB2}.get(len(cells)):
            if layout is _PDTB3 and cells[_PROVENANCE].startswith(_OURS):
                doc_id = unquote(cells[_PROVENANCE].removeprefix(_OURS))
            yield _line(cells, layout, place, doc_id)
        elif line.strip():
            yield PdtbLine(place, doc_id, fault=f"{len(cells)} columns, where PDTB-3 has 34 and PDTB-2 has 48")


def _csv_lines(text: str, path: Path) -> Iterator[PdtbLine]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    rows = csv.DictReader(io.StringIO(text.lstrip(), newline=""), restval="")
    if missing := [name for name in _CSV_COLUMNS if name not in (rows.fieldnames or ())]:
        raise InputError(
            f"{path}: no column {missing[0]}; give pdtb2.csv with its header line, and commas between cells"
        )
    for row in rows:
        cells = [""] * _PDTB2.width
        for name, column in _CSV_COLUMNS.items():
            cells[column] = row[name]
        doc_id = f"wsj_{cells[1].strip():0>2}{cells[2].strip():0>2}"
        if any(cells):
            yield _line(cells, _PDTB2, f"{path}, line {rows.line_num}", doc_id)


def read_pdtb(path: Path, encoding: str | None = None) -> Iterator[PdtbLine]:
    return (_csv_lines if ".csv" in path.name.lower() else _pipe_lines)(read_text(path, encoding), path)


def pipe_lines(documents: Iterable[Document]) -> Iterator[bytes]:
    """PDTB-3's columns. The provenance column holds the DocID."""
    for document in documents:
        for relation in document.relations:
            cells = [""] * _PDTB3.width
            cells[0] = relation.type
            cells[_PDTB3.connective] = span_list(relation.connective)
            word = relation.implied_connective or relation.connective.text.lower()
            cells[_PDTB3.inserted] = " ".join(word.replace("|", " ").split())
            cells[_PDTB3.senses[0]] = "" if relation.type == "EntRel" else relation.sense
            cells[_PDTB3.arg1], cells[_PDTB3.arg2] = span_list(relation.arg1), span_list(relation.arg2)
            cells[_PROVENANCE - 1] = cells[_PDTB3.connective] or str(relation.arg2.ranges[0][0])
            cells[_PROVENANCE] = _OURS + quote(document.id, errors="surrogateescape")
            yield ("|".join(cells) + "\n").encode(errors="replace")
