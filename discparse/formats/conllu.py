"""CoNLL-U files as documents, with GUM's discourse units where they are marked."""

from collections.abc import Iterator
from pathlib import Path

import conllu
from conllu.exceptions import ParseException

from discparse.document import Document, Syntax
from discparse.errors import InputError
from discparse.formats.files import read_text
from discparse.formats.layout import from_offsets


def read_sentences(path: Path, encoding: str | None = None) -> list[conllu.TokenList]:
    try:
        sentences = conllu.parse(read_text(path, encoding).replace("\r\n", "\n"))
    except ParseException as error:
        raise InputError(f"{path}: {error}; is this a CoNLL-U file?") from error
    for number, sentence in enumerate(sentences, 1):
        if any("misc" not in word or word["id"] is None for word in sentence):
            raise InputError(f"{path}, sentence {number}: a line lacks some of the ten columns; is this CoNLL-U?")
    return [sentence for sentence in sentences if any(isinstance(word["id"], int) for word in sentence)]


def spaced_words(sentence: conllu.TokenList) -> Iterator[tuple[conllu.Token, bool]]:
    """Each word, and whether a space follows it."""
    last_of_token, after_token = 0, True
    for word in sentence:
        spaced = (word["misc"] or {}).get("SpaceAfter") != "No"
        if not isinstance(word["id"], int):
            if word["id"][1] == "-":
                last_of_token, after_token = word["id"][2], spaced
        elif word["id"] > last_of_token:
            yield word, spaced
        else:
            yield word, after_token and word["id"] == last_of_token


def opens_paragraph(sentence: conllu.TokenList) -> bool:
    return any(key.startswith(("newpar", "newdoc")) for key in sentence.metadata)


def read_conllu(path: Path, doc_id: str, encoding: str | None = None) -> tuple[Document, tuple[tuple[int, str], ...]]:
    """The file as one document, and the first token and RST relation of each discourse unit."""
    parts: list[str] = []
    offsets: list[list[tuple[int, int]]] = []
    syntax, units = [], []
    length, count, gap = 0, 0, ""
    for sentence in read_sentences(path, encoding):
        words = list(spaced_words(sentence))
        if parts:
            gap = "\n\n" if opens_paragraph(sentence) else " "
        offsets.append([])
        for word, spaced in words:
            if relation := (word["misc"] or {}).get("Discourse"):
                units.append((count, relation.partition(":")[0].removesuffix("_m")))
            parts.append(gap + word["form"])
            length, count, gap = length + len(parts[-1]), count + 1, " " * spaced
            offsets[-1].append((length - len(word["form"]), length))
        rows = [(word["xpos"] or "", word["head"] or 0, (word["deprel"] or "").strip("_")) for word, _ in words]
        if not all(0 <= head <= len(rows) for _, head, _ in rows):
            raise InputError(f"{path}, sentence {len(offsets)}: a head lies outside the sentence; correct it")
        syntax.append(Syntax(*zip(*rows, strict=True)))
    return from_offsets(doc_id, "".join(parts) + "\n", offsets, syntax), tuple(units)
