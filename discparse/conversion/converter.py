"""Bring together a corpus's relations, texts and tokens, and write them in CoNLL-2016 layout."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count, islice
from pathlib import Path

from tqdm import tqdm

from discparse.components.stanza_pipeline import StanzaModels
from discparse.components.tokenizer import tokenize
from discparse.conversion.alignment import align_words
from discparse.conversion.relations import Note, RelationConverter
from discparse.conversion.splits import splitter
from discparse.document import Document
from discparse.errors import InputError
from discparse.formats.conllu import read_conllu
from discparse.formats.corpus import LabelledDocument, write_corpus
from discparse.formats.files import atomic_write, is_safe_name, read_text, visible_files
from discparse.formats.layout import Offsets, from_offsets, patchwork
from discparse.formats.pdtb import PdtbLine, read_pdtb
from discparse.formats.tables import csv_lines
from discparse.formats.treebank import read_trees

REPORT = "report.csv"
_LEAST_ALIGNED = 0.8


class _Shelf:
    """The files below a folder, or one file, by DocID."""

    def __init__(self, path: Path) -> None:
        if not path.exists():
            raise InputError(f"{path}: no such file or folder; check the path")
        self._path, self._files = path, defaultdict(set)
        for file in visible_files(path) if path.is_dir() else [path]:
            below = file.relative_to(path).as_posix()
            for name in (file.name, file.stem, below, below.removesuffix(file.suffix)):
                self._files[name].add(file)

    def __getitem__(self, doc_id: str) -> Path:
        files = sorted(self._files[doc_id], key=lambda file: (file.name != doc_id, file))
        if not files:
            raise InputError(f"{self._path}: no file for {doc_id}")
        if len(files) > 1 and files[0].parent != files[1].parent:
            raise InputError(f"{files[0]} and {files[1]} are both named {doc_id}")
        return files[0]


@dataclass(frozen=True, kw_only=True)
class Converter:
    stanza: StanzaModels
    raw: Path | None = None
    conllu: Path | None = None
    trees: Path | None = None
    syntax: bool = False
    encoding: str | None = None

    @cached_property
    def _shelves(self) -> dict[str, _Shelf]:
        folders = {"raw": self.raw, "conllu": self.conllu, "trees": self.trees}
        return {name: _Shelf(path) for name, path in folders.items() if path}

    def _text(self, doc_id: str, lines: list[PdtbLine]) -> str:
        if self.raw:
            return read_text(self._shelves["raw"][doc_id], self.encoding)
        return patchwork((span for line in lines for span in (line.connective, line.arg1, line.arg2)), doc_id)

    def _tokens(self, doc_id: str, text: str) -> tuple[Document, Offsets]:
        """The document to write, and its tokens' offsets in `text`."""
        if self.conllu:
            document, _ = read_conllu(self._shelves["conllu"][doc_id], doc_id)
            return document, align_words([token.text for token in document.tokens], text)
        if self.trees:
            trees = read_trees(self._shelves["trees"][doc_id], self.encoding)
            offsets = iter(align_words([word for words, _ in trees for word in words], text))
            sentences = [list(islice(offsets, len(words))) for words, _ in trees]
            document = from_offsets(doc_id, text, sentences, [syntax for _, syntax in trees])
        else:
            [document] = tokenize([Document(doc_id, text)], self.stanza.segmenter)
        return document, [(token.start, token.end) for token in document.tokens]

    def _document(self, doc_id: str, lines: list[PdtbLine], notes: list[Note]) -> LabelledDocument:
        if not is_safe_name(doc_id):
            raise InputError(f"the DocID {doc_id!r} cannot be a file's name")
        text = self._text(doc_id, lines)
        document, offsets = self._tokens(doc_id, text)
        if lost := sum(start == end for start, end in offsets):
            if lost > (1 - _LEAST_ALIGNED) * len(offsets):
                raise InputError(f"{doc_id}: its tokens are not those of its raw text")
            notes.append(Note(doc_id, "repaired", f"{lost} tokens are not in the raw text, and got no characters"))
        converter = RelationConverter(document, offsets, len(text))
        annotations = converter.convert(lines)
        notes += converter.notes
        return LabelledDocument(
            self.stanza.annotate(document, parse=True) if self.syntax else document, tuple(annotations)
        )

    def convert(self, source: Path, out: Path, split: str | None = None) -> tuple[dict[str, int], list[Note]]:
        """Write `out`, or a folder in it for each part of the split. Gives each part's relations, and the notes."""
        part_of = splitter(split) if split else lambda _: ""
        documents = _read_lines(visible_files(source) if source.is_dir() else [source], self.encoding)
        if not self._shelves.get("raw") and any(
            x.version == 3 and not x.fault for ls in documents.values() for x in ls
        ):
            raise InputError(f"{source}: PDTB-3 lines hold no text; name the folder of raw texts with --raw")
        parts: dict[str, list[LabelledDocument]] = defaultdict(list)
        notes: list[Note] = []
        numbers = count(1)
        for doc_id, lines in tqdm(documents.items(), unit="document", leave=False, disable=None):
            part = None if all(line.fault for line in lines) else part_of(doc_id)
            try:
                if part is None:
                    raise InputError(f"{doc_id} is in no part of the split")
                item = self._document(doc_id, lines, notes)
            except InputError as error:
                notes += [Note(line.place, "dropped", line.fault or str(error)) for line in lines]
                continue
            parts[part].append(replace(item, annotations=tuple(replace(a, id=next(numbers)) for a in item.annotations)))
        sizes = {part: sum(len(item.annotations) for item in corpus) for part, corpus in parts.items()}
        if not any(sizes.values()):
            cause = f"{notes[-1].place}: {notes[-1].reason}" if notes else f"{source}: no lines"
            raise InputError(f"no relation could be converted ({cause}); check the files and folders given")
        for part, corpus in parts.items():
            write_corpus(out / part, corpus)
        with atomic_write(out / REPORT) as file:
            file.writelines(csv_lines(("place", "action", "reason"), (vars(note).values() for note in notes)))
        return sizes, notes


def _read_lines(paths: Iterable[Path], encoding: str | None) -> dict[str, list[PdtbLine]]:
    documents: dict[str, list[PdtbLine]] = defaultdict(list)
    origins: dict[str, Path] = {}
    for path in paths:
        for line in read_pdtb(path, encoding):
            if origins.setdefault(line.doc_id, path) != path:
                raise InputError(f"{origins[line.doc_id]} and {path} both hold {line.doc_id}; give only one of them")
            documents[line.doc_id].append(line)
    return documents
