"""Frozen data: a text, its tokens, and the discourse relations between spans of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

__all__ = ["Document", "Relation", "Span", "Syntax", "Token"]


@dataclass(frozen=True, slots=True)
class Token:
    """`document.text[start:end] == text`."""

    text: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Span:
    """Tokens by their index in the document. Each unbroken piece has a character range; `text` joins the pieces."""

    tokens: tuple[int, ...] = ()
    ranges: tuple[tuple[int, int], ...] = ()
    text: str = ""

    def __bool__(self) -> bool:
        return bool(self.tokens)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Relation:
    """A predicted relation. Only an Explicit one has a `connective`, and only an Implicit one an implied connective."""

    type: str
    sense: str
    arg1: Span
    arg2: Span
    connective: Span = Span()
    confidence: float = 1.0
    implied_connective: str | None = None


@dataclass(frozen=True, slots=True)
class Annotation:
    """A relation as a file records it. The `text` of an Implicit relation's connective is the inserted word."""

    doc_id: str
    type: str
    senses: tuple[str, ...]
    arg1: Span
    arg2: Span
    connective: Span = Span()
    id: int | None = None
    pdtb3_senses: tuple[str, ...] = ()
    pdtb2_senses: tuple[str, ...] = ()
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Syntax:
    """One sentence's Penn tags and dependencies. Heads count from 1; the root's is 0."""

    tags: tuple[str, ...]
    heads: tuple[int, ...] = ()
    labels: tuple[str, ...] = ()
    tree: str | None = None


@dataclass(frozen=True, repr=False)
class Document:
    """`sentences` are half-open ranges of token indices, and `paragraphs` the indices of their first tokens."""

    id: str
    text: str
    tokens: tuple[Token, ...] = ()
    sentences: tuple[tuple[int, int], ...] = ()
    paragraphs: tuple[int, ...] = ()
    syntax: tuple[Syntax, ...] = ()
    relations: tuple[Relation, ...] = ()

    def span(self, tokens: Iterable[int]) -> Span:
        """The span of these token indices."""
        indices = tuple(sorted(set(tokens)))
        ranges = tuple((self.tokens[run[0]].start, self.tokens[run[-1]].end) for run in runs(indices))
        return Span(indices, ranges, " ".join(self.text[start:end] for start, end in ranges))

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id!r}: {len(self.tokens)} tokens, {len(self.relations)} relations>"


def runs(indices: Sequence[int]) -> list[range]:
    """Ascending indices, grouped into unbroken runs."""
    if not indices:
        return []
    if indices[-1] - indices[0] == len(indices) - 1:
        return [range(indices[0], indices[-1] + 1)]
    breaks = [i for i in range(1, len(indices)) if indices[i] != indices[i - 1] + 1]
    return [range(indices[a], indices[b - 1] + 1) for a, b in zip([0, *breaks], [*breaks, len(indices)], strict=True)]
