"""CoNLL-2016 relation files. This module alone knows their key names."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

import msgspec

from discparse.document import Annotation, Document, Relation, Span
from discparse.errors import InputError
from discparse.formats.files import read_text

_Index = Annotated[int, msgspec.Meta(ge=0, le=2**40)]
_HINT = "is this a CoNLL-2016 relations file, with one JSON object a line?"


class _Address(msgspec.Struct, gc=False, array_like=True):
    """A token in gold form. Its last two numbers, the sentence and the place in it, are not read."""

    start: _Index
    end: _Index
    token: _Index


class _Span(msgspec.Struct, gc=False):
    TokenList: list[int | _Address]
    CharacterSpanList: tuple[tuple[_Index, _Index], ...] = ()
    RawText: str | None = ""

    def span(self) -> Span:
        tokens = tuple([entry if isinstance(entry, int) else entry.token for entry in self.TokenList])
        return Span(tokens, self.CharacterSpanList, self.RawText or "")


class _Relation(msgspec.Struct, gc=False):
    DocID: str | int
    Type: str
    Sense: tuple[str, ...]
    Arg1: _Span
    Arg2: _Span
    Connective: _Span
    ID: Any = None
    SensePDTB3: tuple[str, ...] = ()
    SensePDTB2: tuple[str, ...] = ()
    Confidence: Any = None  # No score depends on it, so another system may keep anything here.

    def annotation(self) -> Annotation:
        return Annotation(
            doc_id=str(self.DocID),
            type=self.Type,
            senses=self.Sense,
            arg1=self.Arg1.span(),
            arg2=self.Arg2.span(),
            connective=self.Connective.span(),
            id=self.ID if isinstance(self.ID, int) else None,
            pdtb3_senses=self.SensePDTB3,
            pdtb2_senses=self.SensePDTB2,
            confidence=self.Confidence if isinstance(self.Confidence, int | float) else None,
        )


_DECODER = msgspec.json.Decoder(_Relation)


def _entries(path: Path) -> Iterator[tuple[str, str | msgspec.Raw]]:
    text = read_text(path)
    if text.lstrip().startswith("["):
        try:
            items = msgspec.json.decode(text, type=list[msgspec.Raw])
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"{path}: {error}; {_HINT}") from error
        yield from ((f"item {number}", item) for number, item in enumerate(items, 1))
    else:
        # Not splitlines(): a JSON string may hold U+2028. Files joined with `cat` have byte order marks inside.
        lines = enumerate((text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).split("\n"), 1)
        yield from ((f"line {number}", line.lstrip("\ufeff")) for number, line in lines if line.strip())


def read_relations(path: Path, *, need_senses: bool = True) -> list[Annotation]:
    """Relations in gold or system form, one a line or as a JSON array."""
    annotations = []
    for place, entry in _entries(path):
        try:
            annotation = _DECODER.decode(entry).annotation()
        except (msgspec.DecodeError, RecursionError) as error:
            raise InputError(f"{path}, {place}: {error}; {_HINT}") from error
        if need_senses and not annotation.senses:
            raise InputError(f"{path}, {place}: Sense is empty; give the relation a sense")
        annotations.append(annotation)
    return annotations


def read_token_offsets(path: Path) -> dict[str, dict[int, tuple[int, int]]]:
    """By DocID and token index, the offsets that the gold-form token lists of a readable file give."""
    offsets: dict[str, dict[int, tuple[int, int]]] = {}
    for relation in (_DECODER.decode(entry) for _, entry in _entries(path)):
        entries = (*relation.Arg1.TokenList, *relation.Arg2.TokenList, *relation.Connective.TokenList)
        known = {entry.token: (entry.start, entry.end) for entry in entries if not isinstance(entry, int)}
        offsets.setdefault(str(relation.DocID), {}).update(known)
    return offsets


def _span_record(span: Span, tokens: list[Any]) -> dict[str, Any]:
    return {"CharacterSpanList": [list(piece) for piece in span.ranges], "RawText": span.text, "TokenList": tokens}


def system_record(relation: Relation, doc_id: str, number: int | None) -> dict[str, Any]:
    record: dict[str, Any] = {
        "DocID": doc_id,
        "ID": number,
        "Type": relation.type,
        "Sense": [relation.sense],
        "Confidence": relation.confidence,
        "Connective": _span_record(relation.connective, list(relation.connective.tokens)),
        "Arg1": _span_record(relation.arg1, list(relation.arg1.tokens)),
        "Arg2": _span_record(relation.arg2, list(relation.arg2.tokens)),
    }
    if relation.implied_connective is not None:
        record["ImpliedConnective"] = relation.implied_connective
    return record


def system_records(documents: Iterable[Document]) -> Iterator[dict[str, Any]]:
    """The documents' relations in system form, numbered from 1 through all of them."""
    pairs = ((relation, document.id) for document in documents for relation in document.relations)
    return (system_record(relation, doc_id, number) for number, (relation, doc_id) in enumerate(pairs, 1))


def gold_records(document: Document, annotations: Iterable[Annotation]) -> Iterator[dict[str, Any]]:
    addresses = [
        [token.start, token.end, first + position, sentence, position]
        for sentence, (first, end) in enumerate(document.sentences)
        for position, token in enumerate(document.tokens[first:end])
    ]
    for annotation in annotations:
        spans = {"Arg1": annotation.arg1, "Arg2": annotation.arg2, "Connective": annotation.connective}
        originals = {"SensePDTB3": annotation.pdtb3_senses, "SensePDTB2": annotation.pdtb2_senses}
        yield {
            "DocID": annotation.doc_id,
            "ID": annotation.id,
            "Type": annotation.type,
            "Sense": list(annotation.senses),
            **{key: _span_record(span, [addresses[i] for i in span.tokens]) for key, span in spans.items()},
            **{key: list(senses) for key, senses in originals.items() if senses},
        }


def json_lines(records: Iterable[dict[str, Any]]) -> Iterator[bytes]:
    """ASCII lines, as the shared task's own files are."""
    return ((json.dumps(record) + "\n").encode("ascii") for record in records)


def as_annotation(r: Relation, doc_id: str) -> Annotation:
    """A predicted relation as the scorer takes it."""
    return Annotation(doc_id, r.type, (r.sense,), r.arg1, r.arg2, r.connective, confidence=r.confidence)


def as_annotations(documents: Iterable[Document]) -> list[Annotation]:
    return [as_annotation(relation, document.id) for document in documents for relation in document.relations]
