"""The shared task's `parses.json`: tokens, tags, dependencies and trees. `Linkers` is never read."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import msgspec

from discparse.document import Document, Syntax
from discparse.errors import InputError
from discparse.formats.files import is_safe_name, read_text
from discparse.formats.layout import from_offsets

_NO_TREE = "(())\n"


class _Word(msgspec.Struct, gc=False):
    CharacterOffsetBegin: int
    CharacterOffsetEnd: int
    PartOfSpeech: str | None = None


class _Sentence(msgspec.Struct):
    words: list[tuple[str, _Word]]
    dependencies: list[tuple[str, str, str]] | None = None

    def syntax(self) -> Syntax:
        tags = tuple(word.PartOfSpeech or "" for _, word in self.words)
        if not self.dependencies:
            return Syntax(tags)
        heads, labels = [0] * len(tags), [""] * len(tags)
        for label, *ends in self.dependencies:
            head, dependent = (end.rpartition("-")[2] for end in ends)
            if head.isdecimal() and dependent.isdecimal() and int(head) <= len(tags) >= int(dependent) > 0:
                heads[int(dependent) - 1], labels[int(dependent) - 1] = int(head), label
        return Syntax(tags, tuple(heads), tuple(labels))


class _Parse(msgspec.Struct):
    sentences: list[_Sentence]


def read_parses(path: Path, raw: Path, encoding: str | None = None) -> Iterator[Document]:
    """The documents of `path`, with their texts from the folder `raw`."""
    try:
        parses = msgspec.json.decode(read_text(path), type=dict[str, _Parse])
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path}: {error}; is this a CoNLL-2016 parses.json?") from error
    for doc_id, parse in parses.items():
        if not is_safe_name(doc_id):
            raise InputError(f"{path}: the DocID {doc_id!r} is not the name of a file in {raw}; rename it")
        text = read_text(raw / doc_id, encoding)
        sentences = [sentence for sentence in parse.sentences if sentence.words]
        offsets = [[(w.CharacterOffsetBegin, w.CharacterOffsetEnd) for _, w in s.words] for s in sentences]
        if not all(0 <= start <= end <= len(text) for sentence in offsets for start, end in sentence):
            raise InputError(
                f"{path}: offsets of {doc_id} lie outside its {len(text)} characters; check that {raw / doc_id} "
                "is the text that was tokenized, or name its encoding with --encoding"
            )
        syntax = [sentence.syntax() for sentence in sentences]
        yield from_offsets(doc_id, text, offsets, syntax if all(any(s.tags) for s in syntax) else ())


def _sentence_record(document: Document, number: int) -> dict[str, Any]:
    tokens = document.tokens[slice(*document.sentences[number])]
    syntax = document.syntax[number] if document.syntax else Syntax(("",) * len(tokens))
    names = ["ROOT-0", *(f"{token.text}-{position}" for position, token in enumerate(tokens, 1))]
    return {
        "dependencies": [
            [label, names[head], names[position]]
            for position, (head, label) in enumerate(zip(syntax.heads, syntax.labels, strict=True), 1)
            if label
        ],
        "parsetree": syntax.tree or _NO_TREE,
        "words": [
            [t.text, {"CharacterOffsetBegin": t.start, "CharacterOffsetEnd": t.end, "Linkers": [], "PartOfSpeech": tag}]
            for t, tag in zip(tokens, syntax.tags, strict=True)
        ],
    }


class ParsesWriter:
    """Writes the file's one object a document at a time."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._separator = file, b""

    def __enter__(self) -> "ParsesWriter":
        self._file.write(b"{")
        return self

    def add(self, document: Document) -> None:
        sentences = [_sentence_record(document, number) for number in range(len(document.sentences))]
        self._file.write(self._separator + json.dumps({document.id: {"sentences": sentences}})[1:-1].encode("ascii"))
        self._separator = b",\n"

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None:
            self._file.write(b"}\n")
