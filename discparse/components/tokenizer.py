"""Words and sentences from Stanza's tokenizer network.

The shipped network runs on ONNX Runtime with its features made by NumPy, which spares a parse the import of torch and
Stanza's work in Python on each character.
"""

import re
from collections.abc import Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import Protocol

import numpy as np

from discparse.components.backends import Graph
from discparse.components.cleaning import CleanParagraph, clean_paragraphs, code_points
from discparse.components.threads import batched, ordered_map
from discparse.document import Document
from discparse.formats.layout import Offsets, from_offsets
from discparse.nn.shapes import Array

# What follows a character.
MORE, WORD_END, SENTENCE_END = range(3)
_STRETCH, _MARGIN = 1000, 60
_ADDRESS = re.compile(
    r"(?<![\w.+-])(?:(?:https?://|www\.)[^\s<>\"]*[^\s<>\"'.,;:!?)\]]|[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8})"
)
# The training data has few of these. The second kind can also close a sentence, so a capital must not follow.
_ABBREVIATION = re.compile(
    r"\b(?:(?:Prof|Drs?|Mrs?|Ms|Messrs|Sen|Rep|Gov|Figs?|Eqs?|Refs?|approx|cf|vs|e\.g|i\.e)\.(?= )"
    r"|(?:(?<=et )al|ca|spp?|Inc|Corp|Co|Ltd)\.(?= [a-z0-9(\[]))"
)


class Segmenter(Protocol):
    concurrent: bool

    def marks(self, text: str) -> Array:
        """MORE, WORD_END or SENTENCE_END for each character of a cleaned paragraph."""


class ShippedSegmenter:
    concurrent = True

    def __init__(self, path: Path) -> None:
        self._graph = Graph(path)
        alphabet = code_points(self._graph.metadata["alphabet"])
        self._ids = np.ones(int(alphabet.max()) + 2, np.int64)  # Stanza's first two units are padding and unknown.
        self._ids[alphabet] = np.arange(len(alphabet)) + 2

    def marks(self, text: str) -> Array:
        codes = code_points(text)
        characters = codes.view("<U1")
        features = np.zeros((len(text), 5), np.float32)
        features[:, 0], features[:, 1] = codes == ord(" "), np.char.isupper(characters)
        features[:, 2] = np.char.isdecimal(characters)
        features[-1, 3] = features[0, 4] = 1
        ids = self._ids[np.minimum(codes, len(self._ids) - 1)]
        marks = np.empty(len(text), np.int64)
        for start in range(0, len(text), _STRETCH):
            seen = slice(max(start - _MARGIN, 0), start + _STRETCH + _MARGIN)
            scores = self._graph(ids[None, seen], features[None, seen])[0][0]
            marks[start : start + _STRETCH] = scores[start - seen.start :][:_STRETCH].argmax(1)
        if "@" in text or "://" in text or "www." in text:
            for address in _ADDRESS.finditer(text):
                marks[address.start() : address.end() - 1] = MORE
                marks[address.end() - 1] = max(marks[address.end() - 1], WORD_END)
        for abbreviation in _ABBREVIATION.finditer(text):
            marks[abbreviation.start() : abbreviation.end() + 1] = MORE
        return marks


def _segment(paragraph: CleanParagraph, segmenter: Segmenter) -> list[Offsets]:
    """The paragraph's sentences, as their words' offsets in the source. A space always ends a word."""
    marks = segmenter.marks(paragraph.text)
    space = code_points(paragraph.text) == ord(" ")
    before_space = np.append(space[1:], True)
    marks = np.where(before_space, np.maximum(np.maximum(marks, np.append(marks[1:], SENTENCE_END)), WORD_END), marks)
    # What one source character became, such as the dots of an ellipsis, stays in one word.
    whole = np.append(paragraph.starts[1:] != paragraph.starts[:-1], True)
    lasts = np.flatnonzero((marks > MORE) & ~space & whole)
    firsts = np.append(0, lasts[:-1] + 1 + before_space[lasts[:-1]])
    words = list(zip(paragraph.starts[firsts].tolist(), paragraph.ends[lasts].tolist(), strict=True))
    ends = (np.flatnonzero(marks[lasts] == SENTENCE_END) + 1).tolist()
    return [words[first:end] for first, end in zip([0, *ends], ends, strict=False)]


def tokenize(
    documents: Sequence[Document], segmenter: Segmenter, threads: int = 1, *, line_paragraphs: bool = False
) -> list[Document]:
    """Give tokens and sentences to the documents that have none."""
    bare = ((number, document.text) for number, document in enumerate(documents) if not document.tokens)
    paragraphs = ((n, part) for n, text in bare for part in clean_paragraphs(text, line_paragraphs=line_paragraphs))
    segmented = ordered_map(
        lambda batch: [(number, _segment(paragraph, segmenter)) for number, paragraph in batch],
        batched(paragraphs, 8),
        threads if segmenter.concurrent else 1,
    )
    done = list(documents)
    for number, parts in groupby(chain.from_iterable(segmented), lambda pair: pair[0]):
        sentences = (sentence for _, part in parts for sentence in part)
        done[number] = from_offsets(done[number].id, done[number].text, sentences, line_paragraphs=line_paragraphs)
    return done
