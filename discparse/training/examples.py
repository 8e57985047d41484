"""Training examples: a window, and for every output of the network the probabilities that it should give."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from discparse.components.arguments import edge_marks
from discparse.components.pairs import possible_pairs
from discparse.components.reader import anchor_of
from discparse.components.units import Anchor, Neighbourhoods, Placed, Units
from discparse.components.windows import WINDOW_PIECES, Vocabulary, Window, Windows
from discparse.document import Annotation, runs
from discparse.formats.corpus import LabelledDocument
from discparse.nn.shapes import (
    BEGIN,
    CONNECTIVE_TAGS,
    CUT,
    EXPLICIT,
    INSIDE,
    NEIGHBOURS,
    PAIR_TYPES,
    RESUME,
    Array,
    Labels,
)
from discparse.training.labels import implied_connective, word_flags

# Share of words at which a needless cut is made, so that the later stages learn to bear the cutter's mistakes.
_STRAY_CUTS = 0.01


@dataclass(frozen=True)
class Example:
    """`arrays` holds the heads' inputs and their targets. A target that sums to less than 1 counts that much less."""

    window: Window
    arrays: dict[str, Array]


def head_inputs(near: Neighbourhoods, members: Array) -> dict[str, Array]:
    return {
        "bounds": near.units.bounds(),
        "anchors": near.anchors,
        "neighbours": near.neighbours,
        "distances": near.distances,
        "usable": near.usable,
        "members": members,
    }


def _marks(given: Sequence[Sequence[str | None]], names: Sequence[str]) -> Array:
    marks = np.zeros((len(given), max(len(names), 1)), np.float32)
    for row, labels in enumerate(given):
        marks[row, [names.index(label) for label in labels if label is not None and label in names]] = 1
    return marks


class GoldExamples:
    """The examples of one labelled document."""

    def __init__(self, item: LabelledDocument, vocabulary: Vocabulary, labels: Labels) -> None:
        self._labels = labels
        self._windows = Windows(item.document, vocabulary)
        self._flags, self._known_flags = word_flags(item)
        self._rst = dict(item.units)
        self._in_block: dict[int, list[int]] = defaultdict(list)
        self._annotations = item.annotations
        for number, annotation in enumerate(item.annotations):
            for block in {token // WINDOW_PIECES for span in _spans(annotation) for token in span}:
                self._in_block[block].append(number)

    def draw(self, random: np.random.Generator) -> Iterator[Example]:
        """One pass over the document. The windows begin at other sentences each time."""
        for window in self._windows.cover(int(random.integers(WINDOW_PIECES // 3, WINDOW_PIECES))):
            blocks = np.unique(window.tokens // WINDOW_PIECES).tolist()
            near = [self._annotations[n] for n in sorted({n for block in blocks for n in self._in_block[block]})]
            yield self._example(window, [(a, Placed.of(window, *_spans(a))) for a in near], random)

    def _example(self, window: Window, known: list[tuple[Annotation, Placed]], random: np.random.Generator) -> Example:
        flags, tags = self._flags[window.tokens], np.zeros(len(window), np.int64)
        cuts = flags[:, CUT] > 0
        for _, placed in known:
            placed.add_cuts(window, cuts)
            for number, run in enumerate(runs(placed.connective)):
                tags[run.start], tags[run.start + 1 : run.stop] = RESUME if number else BEGIN, INSIDE
        flags[:, CUT] = cuts
        weights = np.tile(self._known_flags, (len(window), 1))
        weights[:, CUT] = window.cuttable
        units = Units(window, cuts | (random.random(len(window)) < _STRAY_CUTS))
        possible = possible_pairs(units)
        types = np.zeros(possible.shape, np.int64)
        anchored: dict[Anchor, tuple[Annotation, Placed]] = {}
        for annotation, placed in known:
            leading = annotation.connective if annotation.type == "Explicit" else annotation.arg2
            if not leading or not window.tokens[window.core] <= min(leading.tokens) <= window.tokens[-1]:
                continue
            anchor = anchor_of(placed, units)
            if anchor.kind == EXPLICIT:
                anchored.setdefault(anchor, (annotation, placed))
            elif possible[place := (units.of_word[anchor.words[0]], anchor.kind)] and anchor not in anchored:
                anchored[anchor], types[place] = (annotation, placed), PAIR_TYPES.index(annotation.type)
        rst = [[self._rst.get(token)] for token in window.tokens[units.firsts].tolist()]
        arrays = {
            "tags": np.eye(len(CONNECTIVE_TAGS), dtype=np.float32)[tags],
            "flags": flags,
            "flag_weights": weights,
            "types": np.eye(len(PAIR_TYPES), dtype=np.float32)[types] * possible[..., None],
            "rst_relations": _marks(rst, self._labels.rst_relations),
        }
        return Example(window, arrays | self._relations(units, anchored))

    def _relations(self, units: Units, anchored: dict[Anchor, tuple[Annotation, Placed]]) -> dict[str, Array]:
        near = Neighbourhoods(units, list(anchored))
        members = np.zeros((len(anchored), 2, NEIGHBOURS), bool)
        for row, (_, placed) in enumerate(anchored.values()):
            members[row, 1] = near.members(row, placed.arg2)
            members[row, 0] = near.members(row, placed.arg1) & ~members[row, 1]
        annotations = [annotation for annotation, _ in anchored.values()]
        return head_inputs(near, members) | {
            "roles": np.eye(3, dtype=np.float32)[members[:, 0] + 2 * members[:, 1]] * near.usable[..., None],
            "edges": edge_marks(members).astype(np.float32),
            "any_sense": np.ones(len(anchored), bool),
            "senses": _marks([a.senses for a in annotations], self._labels.senses),
            "pdtb3_senses": _marks([a.pdtb3_senses for a in annotations], self._labels.pdtb3_senses),
            "implied_connectives": _marks(
                [[implied_connective(a)] for a in annotations], self._labels.implied_connectives
            ),
        }


def _spans(annotation: Annotation) -> tuple[Sequence[int], ...]:
    connective = annotation.connective.tokens if annotation.type == "Explicit" else ()
    return annotation.arg1.tokens, annotation.arg2.tokens, connective
