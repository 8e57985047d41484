"""Where paragraphs begin, and documents made from tokens that something else has found."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from discparse.document import Document, Span, Syntax, Token
from discparse.errors import InputError

_LINE_END = r"(?:\r\n|\r(?!\n)|[\n\x85\u2028])"
_GAP = r"[^\S\r\n\x85\u2028]*"
BLANK_LINE = re.compile(rf"{_LINE_END}{_GAP}{_LINE_END}|\u2029")
LINE_END = re.compile(rf"{_LINE_END}|\u2029")
HEADER = re.compile(rf"\ufeff?\s*\.START{_GAP}(?={_LINE_END}|\Z)")
_CLINGS = re.compile(r"[.,;:!?)%]|n['’]t|['’](?:s|m|d|re|ve|ll)", re.IGNORECASE)

_LONGEST_PATCHWORK = 20_000_000

Offsets = Sequence[tuple[int, int]]


def from_offsets(
    doc_id: str,
    text: str,
    sentences: Iterable[Offsets],
    syntax: Iterable[Syntax] = (),
    *,
    line_paragraphs: bool = False,
) -> Document:
    """A document whose sentences have tokens at these offsets. Empty sentences must not be among them."""
    sentences = list(sentences)
    tokens = tuple([Token(text[start:end], start, end) for sentence in sentences for start, end in sentence])
    bounds = tuple(pairwise(accumulate(map(len, sentences), initial=0)))
    gap = LINE_END if line_paragraphs else BLANK_LINE
    paragraphs = tuple(
        first for first, _ in bounds if first == 0 or gap.search(text, tokens[first - 1].end, tokens[first].start)
    )
    return Document(doc_id, text, tokens, bounds, paragraphs, tuple(syntax))


def from_words(doc_id: str, sentences: Iterable[Sequence[str]]) -> Document:
    """A document with a text made up from its words. An empty sentence marks a paragraph break."""
    parts: list[str] = []
    offsets: list[list[tuple[int, int]]] = []
    length, gap = 0, ""
    for sentence in sentences:
        if isinstance(sentence, str) or not all(isinstance(word, str) and word for word in sentence):
            raise InputError(f"{doc_id}: a sentence is a list of words, none empty, such as ['It', 'rained', '.']")
        if not sentence:
            gap = "\n\n" * bool(parts)
            continue
        offsets.append([])
        for word in sentence:
            parts.append(("" if gap == " " and _CLINGS.fullmatch(word) else gap) + word)
            length, gap = length + len(parts[-1]), " "
            offsets[-1].append((length - len(word), length))
    return from_offsets(doc_id, "".join(parts), offsets)


def patchwork(spans: Iterable[Span], name: object) -> str:
    """As much of a text as its spans tell, each at its offsets, with spaces for the rest."""
    characters: list[str] = []
    for span in spans:
        place = 0
        for start, end in span.ranges:
            if end > _LONGEST_PATCHWORK:
                raise InputError(f"{name}: a span ends at character {end}, past any real text; correct it")
            piece = span.text[place : place + end - start]
            characters += " " * (end - len(characters))
            characters[start : start + len(piece)] = piece
            place += end - start + 1
    return "".join(characters)
