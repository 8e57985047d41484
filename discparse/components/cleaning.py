"""Reduce text to the form that the models read, remembering where each character came from.

Line wrapping, indentation, invisible characters, accents and the style of quotes all vanish here, so no model can
depend on them.
"""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from discparse.document import Document
from discparse.formats.layout import BLANK_LINE, HEADER, LINE_END

_WORD_CHARACTERS = 40
_PLAIN = {**dict.fromkeys("‘’‚‛ʼ", "'"), **dict.fromkeys("“”„‟«»", '"'), **dict.fromkeys("‐‑", "-"), "…": "..."}


@dataclass(frozen=True)
class CleanParagraph:
    """Character `i` of `text` stands for `source[starts[i]:ends[i]]`."""

    text: str
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]


@lru_cache(maxsize=8192)
def _clean_character(character: str) -> str:
    if character.isspace():
        return " "
    if character in _PLAIN:
        return _PLAIN[character]
    if "\ufb00" <= character <= "\ufb06":  # The ligatures of text copied from a PDF.
        return unicodedata.normalize("NFKD", character)
    parts = unicodedata.normalize("NFD", character)
    return "".join(part for part in parts if unicodedata.category(part) not in ("Mn", "Me", "Cc", "Cf", "Cs"))


def clean_word(word: str) -> str:
    """The spelling of a word that the models see. It is empty if nothing of the word is visible."""
    if word.isascii() and word.isprintable():
        return word
    return " ".join("".join(map(_clean_character, word)).split())


def spellings_of(document: Document) -> list[str]:
    """The cleaned words, with a leading space where the text has one. The treebank's quotes become plain."""
    text, first = document.text, document.tokens[:1]
    return [
        " " * (token is first[0] or text[token.start - 1 : token.start].isspace())
        + clean_word(token.text[: 4 * _WORD_CHARACTERS])[:_WORD_CHARACTERS].replace("``", '"').replace("''", '"')
        for token in document.tokens
    ]


def clean_paragraphs(source: str, *, line_paragraphs: bool = False) -> Iterator[CleanParagraph]:
    """Cut `source` at blank lines (or at every line end) and clean each paragraph that has a visible character."""
    header = HEADER.match(source)
    start = header.end() if header else 0
    breaks = (LINE_END if line_paragraphs else BLANK_LINE).finditer(source, start)
    for end, following in [*(match.span() for match in breaks), (len(source), len(source))]:
        if start < end and (paragraph := _clean(source[start:end], start)).text:
            yield paragraph
        start = following


def _clean(raw: str, offset: int) -> CleanParagraph:
    if raw.isascii() and raw.isprintable():
        text, starts = raw, np.arange(len(raw))
        ends = starts + 1
    else:
        pieces = list(map(_clean_character, raw))
        text = "".join(pieces)
        starts = np.repeat(np.arange(len(raw)), np.fromiter(map(len, pieces), np.int64, len(pieces)))
        # A character reaches over the accents and joiners that were dropped after it.
        ends = np.maximum(np.append(starts[1:], len(raw))[: len(starts)], starts + 1)
    codes = code_points(text)
    space = codes == ord(" ")
    keep = ~(space & np.append(True, space[:-1])[: len(space)])
    keep[len(text.rstrip(" ")) :] = False
    return CleanParagraph(codes[keep].tobytes().decode("utf-32-le"), starts[keep] + offset, ends[keep] + offset)


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
