"""A folder in CoNLL-2016 layout: `raw/`, `parses.json` and `relations.json`."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from discparse.document import Annotation, Document, Span
from discparse.errors import InputError
from discparse.formats.conll import gold_records, json_lines, read_relations
from discparse.formats.files import COMPRESSED, atomic_write, write_bytes
from discparse.formats.parses import ParsesWriter, read_parses


@dataclass(frozen=True)
class LabelledDocument:
    """`units` pairs the first token of each of GUM's discourse units with its RST relation, where those are known."""

    document: Document
    annotations: tuple[Annotation, ...]
    units: tuple[tuple[int, str], ...] = ()


def corpus_file(folder: Path, name: str) -> Path:
    """`folder/name`, which may be compressed."""
    for suffix in ("", *COMPRESSED):
        if (folder / f"{name}{suffix}").is_file():
            return folder / f"{name}{suffix}"
    raise InputError(
        f"{folder / name}: no such file; give a folder in CoNLL-2016 layout, as `discparse convert` writes"
    )


def read_documents(folder: Path, encoding: str | None = None) -> Iterator[Document]:
    return read_parses(corpus_file(folder, "parses.json"), folder / "raw", encoding)


def read_corpus(
    folder: Path, *, only: Collection[str] | None = None, encoding: str | None = None, senses: bool = True
) -> list[LabelledDocument]:
    """The documents with their relations; with `senses=False`, those of the sense-only task."""
    documents = {document.id: document for document in read_documents(folder, encoding)}
    path = corpus_file(folder, "relations.json" if senses else "relations-no-senses.json")
    grouped = defaultdict(list)
    for number, annotation in enumerate(read_relations(path, need_senses=senses), 1):
        if annotation.doc_id not in documents:
            raise InputError(f"{path}, relation {number}: {annotation.doc_id} is not in parses.json; add it there")
        size = len(documents[annotation.doc_id].tokens)
        if not all(
            0 <= i < size for i in annotation.arg1.tokens + annotation.arg2.tokens + annotation.connective.tokens
        ):
            raise InputError(
                f"{path}, relation {number}: {annotation.doc_id} has only {size} tokens; "
                "use the parses.json that these relations were made with"
            )
        grouped[annotation.doc_id].append(annotation)
    if only is not None and (missing := sorted(set(only) - set(documents))):
        raise InputError(f"{folder}: no document {missing[0]} ({len(missing)} missing); correct the list of documents")
    return [LabelledDocument(d, tuple(grouped[d.id])) for d in documents.values() if only is None or d.id in only]


def _without_answer(annotation: Annotation) -> Annotation:
    connective = annotation.connective if annotation.type == "Explicit" else Span()
    return replace(annotation, type="", senses=(), pdtb3_senses=(), pdtb2_senses=(), connective=connective)


def write_corpus(folder: Path, corpus: Sequence[LabelledDocument]) -> None:
    for item in corpus:
        write_bytes(folder / "raw" / item.document.id, item.document.text.encode())
    with atomic_write(folder / "parses.json") as file, ParsesWriter(file) as parses:
        for item in corpus:
            parses.add(item.document)
    with atomic_write(folder / "relations.json") as full, atomic_write(folder / "relations-no-senses.json") as bare:
        for item in corpus:
            full.writelines(json_lines(gold_records(item.document, item.annotations)))
            bare.writelines(json_lines(gold_records(item.document, map(_without_answer, item.annotations))))
