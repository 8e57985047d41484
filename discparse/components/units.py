"""Clause units, and the anchors that relations hang on, as index arrays for the network."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from discparse.components.windows import Window
from discparse.document import runs
from discparse.nn.shapes import BEFORE, EXPLICIT, NEIGHBOURS, OUTSIDE_WINDOW, REACH, Array


@dataclass(frozen=True)
class Anchor:
    """A connective's words, or the first word of the unit with which an implicit relation's Arg2 begins."""

    kind: int
    words: tuple[int, ...]

    @property
    def connective(self) -> tuple[int, ...]:
        return self.words if self.kind == EXPLICIT else ()


class Units:
    """A window cut at each sentence start and wherever `cuts` is true and a unit may begin."""

    def __init__(self, window: Window, cuts: Array) -> None:
        opening = (cuts & window.cuttable) | (window.opens > 0)
        opening[0] = True
        self.window = window
        self.firsts = np.flatnonzero(opening)
        self.ends = np.append(self.firsts[1:], len(window))
        self.of_word = np.cumsum(opening) - 1
        self.sentences = window.sentences[self.firsts]
        self.content = np.add.reduceat(window.content.astype(np.int64), self.firsts)

    def __len__(self) -> int:
        return len(self.firsts)

    def bounds(self) -> Array:
        """The input of `UnitHead`."""
        sentences = [np.searchsorted(self.window.sentences, self.sentences + shift) for shift in (0, 1, -1)]
        return np.stack([self.firsts, self.ends, *sentences], 1)


class Neighbourhoods:
    """The units around each anchor: the inputs of `ArgumentHead`."""

    def __init__(self, units: Units, anchors: Sequence[Anchor]) -> None:
        rows = [(anchor.words[0], runs(anchor.words)[0][-1], anchor.kind) for anchor in anchors]
        self.units = units
        self.anchors = np.array(rows, np.int64).reshape(-1, 3)
        own = units.of_word[self.anchors[:, 0], None]
        places = own + np.arange(-BEFORE, NEIGHBOURS - BEFORE)  # [anchors, NEIGHBOURS]
        self.neighbours = places.clip(0, len(units) - 1)
        self.present = places == self.neighbours
        distances = (units.sentences[self.neighbours] - units.sentences[own]).clip(-REACH, REACH) + REACH
        self.distances = np.where(self.present, distances, OUTSIDE_WINDOW)
        content = units.content[self.neighbours]
        for row, anchor in enumerate(anchors):
            for word in anchor.connective:
                content[row] -= (places[row] == units.of_word[word]) & units.window.content[word]
        # An argument can begin or end only with a unit that has words besides the connective.
        self.usable = self.present & (content > 0)

    def members(self, row: int, words: Sequence[int]) -> Array:
        """Which of an anchor's neighbours hold any of these words."""
        held = np.zeros(len(self.units), bool)
        held[[self.units.of_word[word] for word in words if self.units.window.content[word]]] = True
        return np.asarray(held[self.neighbours[row]] & self.usable[row])

    def words(self, row: int, members: Array) -> list[int]:
        chosen = self.neighbours[row, members]
        bounds = zip(self.units.firsts[chosen].tolist(), self.units.ends[chosen].tolist(), strict=True)
        return [word for first, end in bounds for word in range(first, end)]


@dataclass(frozen=True)
class Placed:
    """A known relation's words as positions in a window, less those that lie outside it."""

    arg1: list[int]
    arg2: list[int]
    connective: list[int]

    @classmethod
    def of(cls, window: Window, *spans: Sequence[int]) -> "Placed":
        return cls(*(np.flatnonzero(np.isin(window.tokens, span)).tolist() for span in spans))

    def add_cuts(self, window: Window, cuts: Array) -> None:
        """Cut wherever the role of the words changes and `cuts` has no cut yet. The connective has no role."""
        roles = np.zeros(len(window), np.int64)
        roles[self.arg1], roles[self.arg2] = 1, 2
        counted = window.content.copy()
        counted[self.connective] = False
        words = np.flatnonzero(counted)
        for change in np.flatnonzero(np.diff(roles[words])):
            gap = slice(words[change] + 1, words[change + 1] + 1)
            if not (cuts[gap] & window.cuttable[gap]).any() and not window.opens[gap].any():
                cuts[gap.start + window.content[gap].argmax()] = True
