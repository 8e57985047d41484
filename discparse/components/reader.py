"""Run the heads over one encoded window, each on what the one before it found."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from discparse.components.arguments import choose_arguments
from discparse.components.backends import Backend, sigmoid, softmax
from discparse.components.connectives import find_connectives
from discparse.components.pairs import find_pairs
from discparse.components.units import Anchor, Neighbourhoods, Placed, Units
from discparse.components.windows import Window
from discparse.nn.shapes import BETWEEN, CUT, EXPLICIT, WITHIN, Array, Labels


@dataclass(frozen=True, kw_only=True)
class Thresholds:
    """The least probability of a cut, a connective and a pair, and the least confidence of a non-explicit relation."""

    cut: float = 0.4
    connective: float = 0.5
    pair: float = 0.3
    confidence: float = 0.0


@dataclass(frozen=True)
class Anchored:
    """Probabilities for a window's anchors, a row each."""

    anchors: Sequence[Anchor]
    neighbourhoods: Neighbourhoods
    roles: Array
    edges: Array
    members: Array
    argument_chances: Array
    senses: Array
    pdtb3_senses: Array
    implied_connectives: Array


def anchor_of(placed: Placed, units: Units) -> Anchor:
    """The anchor of a known relation, whose Arg2 or connective must be in the window."""
    if placed.connective:
        return Anchor(EXPLICIT, tuple(placed.connective))
    window = units.window
    first = next((word for word in placed.arg2 if window.content[word]), placed.arg2[0])
    sentence = window.sentences[first]
    if any(window.sentences[word] == sentence for word in placed.arg1):
        return Anchor(WITHIN, (int(units.firsts[units.of_word[first]]),))
    return Anchor(BETWEEN, (int(np.searchsorted(window.sentences, sentence)),))


class Reading:
    """The probabilities for a window's words and units. The units are cut to fit the `known` relations too."""

    def __init__(
        self, backend: Backend, window: Window, layers: Array, thresholds: Thresholds, known: Sequence[Placed] = ()
    ) -> None:
        self.window, self.layers = window, layers
        self._backend, self._thresholds = backend, thresholds
        self._words, tags, flags = backend.run("words", layers[-1], window.opens)
        self.tags, self.flags = softmax(tags), sigmoid(flags)
        cuts = self.flags[:, CUT] > thresholds.cut
        for placed in known:
            placed.add_cuts(window, cuts)
        self.units = Units(window, cuts)
        self._units, types, rst_relations = backend.run("units", self._words, self.units.bounds())
        self.types, self.rst_relations = softmax(types), softmax(rst_relations)

    def anchors(self, labels: Labels) -> dict[Anchor, float]:
        connectives = find_connectives(self.window, self.tags, self._thresholds.connective, labels.split_connectives)
        return connectives | find_pairs(self.units, self.types, self._thresholds.pair)

    def relate(self, anchors: Sequence[Anchor], known: Sequence[Placed] = ()) -> Anchored:
        """Find the arguments of at least one anchor, unless they are `known`, and then the senses."""
        near = Neighbourhoods(self.units, anchors)
        vectors, roles, edges = self._backend.run(
            "arguments", self._words, self._units, near.anchors, near.neighbours, near.distances
        )
        roles, edges = softmax(roles.astype(np.float64)), softmax(np.where(near.usable[..., None], edges, -1e4), 1)
        if known:
            members = np.array([[near.members(row, p.arg1), near.members(row, p.arg2)] for row, p in enumerate(known)])
            chances = np.ones((len(known), 2))
        else:
            members, chances = choose_arguments(roles, edges, near.usable)
        senses = self._backend.run("senses", vectors, self._units, near.neighbours, members.astype(np.float32))
        return Anchored(anchors, near, roles, edges, members, chances, *map(softmax, senses))
