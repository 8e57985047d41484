"""Cut a document into overlapping runs of sentences that fit the encoder."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from tokenizers import Tokenizer

from discparse.components.cleaning import spellings_of
from discparse.components.edges import is_punctuation, trim
from discparse.document import Document
from discparse.nn.shapes import PARAGRAPH, SENTENCE, Array

WINDOW_PIECES = 256
MAX_OVERLAP = WINDOW_PIECES // 2
_SENTENCE_PIECES = 160  # A longer sentence is read in parts.
_WORD_PIECES = 8


@dataclass(frozen=True)
class Window:
    """Words that are encoded together. Those before `core` are context: their relations belong to an earlier window."""

    tokens: Array  # The words' indices in the document.
    spellings: Sequence[str]  # Cleaned, with a leading space where the text has one.
    opens: Array
    core: int = 0

    def __len__(self) -> int:
        return len(self.spellings)

    @cached_property
    def words(self) -> list[str]:
        return [spelling.lstrip(" ") for spelling in self.spellings]

    @cached_property
    def content(self) -> Array:
        """Which words are more than punctuation."""
        return np.array([not is_punctuation(word) for word in self.words])

    @cached_property
    def sentences(self) -> Array:
        """Each word's sentence, counted from 0."""
        return np.append(0, np.cumsum(self.opens[1:] > 0))

    @cached_property
    def cuttable(self) -> Array:
        """Where a unit may begin inside a sentence. Punctuation always stays with the unit before it."""
        seen = np.cumsum(self.content) - self.content
        return np.asarray(self.content & (seen > seen[np.searchsorted(self.sentences, self.sentences)]))


class Vocabulary:
    """Turns words into the encoder's pieces. A paragraph break is the encoder's closing token."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # A "[SEP]" in the text is only text.
        self.tokenizer = tokenizer
        self._opening, *_, self._closing = tokenizer.encode("a").ids
        self._blank = tokenizer.encode("_", add_special_tokens=False).ids
        self.pieces = lru_cache(maxsize=100_000)(self._pieces)

    def _pieces(self, spelling: str) -> list[int]:
        return self.tokenizer.encode(spelling, add_special_tokens=False).ids[:_WORD_PIECES] or self._blank

    def encode(self, window: Window) -> tuple[Array, Array]:
        """The window's pieces, and the position of each word's first."""
        pieces, firsts = [self._opening], []
        for spelling, opens in zip(window.spellings, window.opens.tolist(), strict=True):
            if opens == PARAGRAPH:
                pieces.append(self._closing)
            firsts.append(len(pieces))
            pieces += self.pieces(spelling)
        return np.array([*pieces, self._closing], np.int64), np.array(firsts, np.int64)


class Windows:
    """A document as the encoder reads it."""

    def __init__(self, document: Document, vocabulary: Vocabulary) -> None:
        self.document, self.vocabulary = document, vocabulary
        self._spellings = spellings_of(document)
        self._opens = np.zeros(len(document.tokens), np.int64)
        self._opens[[first for first, _ in document.sentences]] = SENTENCE
        self._opens[list(document.paragraphs)] = PARAGRAPH
        sizes = np.array([len(vocabulary.pieces(spelling)) for spelling in self._spellings], np.int64)
        self._sizes = sizes + (self._opens == PARAGRAPH)
        self._before = np.append(0, np.cumsum(self._sizes))

    @cached_property
    def tags(self) -> list[str]:
        return [tag for sentence in self.document.syntax for tag in sentence.tags]

    def trimmed(self, tokens: Sequence[int]) -> list[int]:
        return trim(tokens, self._spellings)

    def _parts(self) -> Iterator[int]:
        """The first word of each sentence, and of each part of an overlong one."""
        for first, end in self.document.sentences:
            yield first
            size = self._before[end] - self._before[first]
            if size > _SENTENCE_PIECES:
                marks = np.linspace(0, size, 2 * size // _SENTENCE_PIECES + 2)[1:-1]
                yield from np.searchsorted(self._before, self._before[first] + marks).tolist()

    def cover(self, first_size: int = WINDOW_PIECES, overlap: int = 0) -> Iterator[Window]:
        """Windows whose cores cover the document once.

        Each opens with the sentence before its core, or with as many sentences as fit in `overlap` pieces.
        """
        bounds = [*self._parts(), len(self._spellings)]
        pieces = self._before[bounds]
        core, size = 0, first_size
        while core < len(bounds) - 1:
            start = min(max(core - 1, 0), int(np.searchsorted(pieces, pieces[core] - overlap)))
            end = max(int(np.searchsorted(pieces, pieces[start] + size, "right")) - 1, core + 1)
            yield self._window(np.arange(bounds[start], bounds[end]), bounds[core] - bounds[start])
            core, size = end, WINDOW_PIECES

    def around(self, *spans: Sequence[int]) -> Window:
        """A window of just these spans' words, each cut to its share of the room."""
        kept = []
        for span in map(np.array, filter(len, spans)):
            kept.append(span[np.cumsum(self._sizes[span]) <= _SENTENCE_PIECES])
        return self._window(np.unique(np.concatenate(kept)), 0)

    def _window(self, tokens: Array, core: int) -> Window:
        return Window(tokens, [self._spellings[i] for i in tokens.tolist()], self._opens[tokens], core)
