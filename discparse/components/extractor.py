"""One window's way through the stages: anchors, arguments, conventions, senses, confidence."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from discparse.components.backends import Backend
from discparse.components.confidence import UNCALIBRATED, Calibration, confidence
from discparse.components.conventions import Convention
from discparse.components.drafts import Draft, drafts_of
from discparse.components.edges import trim
from discparse.components.implicit import Argument, ArgumentPair, ImplicitClassifier
from discparse.components.reader import Reading, Thresholds, anchor_of
from discparse.components.senses import FinerLabels, best_sense, relation_type
from discparse.components.units import Placed
from discparse.components.windows import Window, Windows
from discparse.document import Relation
from discparse.nn.shapes import EXPLICIT, Array, Labels


@dataclass(frozen=True)
class Finding:
    """A relation with the evidence that its confidence rests on."""

    relation: Relation
    kind: int
    chances: tuple[float, ...]


@dataclass(frozen=True)
class Encoded:
    source: Windows
    window: Window
    layers: Array


@dataclass(frozen=True, kw_only=True)
class Extractor:
    backend: Backend
    labels: Labels
    implicit: ImplicitClassifier
    thresholds: Thresholds = field(default_factory=Thresholds)
    calibration: Calibration = UNCALIBRATED
    convention: Convention = field(default_factory=Convention)
    pdtb3_senses: bool = False
    only_connectives: bool = False

    @cached_property
    def _finer(self) -> FinerLabels:
        return FinerLabels(self.labels)

    def encode(self, batch: Sequence[tuple[Windows, Window]]) -> list[Encoded]:
        layers = self.backend.encode([source.vocabulary.encode(window) for source, window in batch])
        return [Encoded(source, window, part) for (source, window), part in zip(batch, layers, strict=True)]

    def extract(self, encoded: Encoded) -> list[Finding]:
        """The relations that hang on the window's core, in the order of the text."""
        reading = Reading(self.backend, encoded.window, encoded.layers, self.thresholds)
        chances = reading.anchors(self.labels)
        wanted = (anchor for anchor in chances if anchor.kind == EXPLICIT or not self.only_connectives)
        anchors = sorted(wanted, key=lambda anchor: (anchor.words[0], anchor.kind))
        if not anchors:
            return []
        drafts = drafts_of(reading.relate(anchors), [chances[anchor] for anchor in anchors], reading.types)
        drafts = self.convention.redraw([draft for draft in drafts if draft.arg1 and draft.arg2], reading)
        return self.label(encoded, list(filter(self._likely, _tidy(drafts, encoded.window))))

    def _likely(self, draft: Draft) -> bool:
        """Judged with the joint head's sense, so that every classifier labels the same pairs."""
        if draft.kind == EXPLICIT:
            return True
        _, chance = best_sense(draft, self.labels.senses, draft.senses)
        return confidence(self.calibration, draft.kind, (*draft.chances, chance)) >= self.thresholds.confidence

    def place(self, encoded: Encoded, known: Sequence[Placed]) -> list[Draft]:
        """Drafts of relations whose words are given."""
        reading = Reading(self.backend, encoded.window, encoded.layers, self.thresholds, known)
        found = reading.relate([anchor_of(placed, reading.units) for placed in known], known)
        drafts = drafts_of(found, [1.0] * len(known), reading.types)
        for draft, placed in zip(drafts, known, strict=True):
            draft.arg1, draft.arg2 = placed.arg1, placed.arg2
        return drafts

    def pair(self, encoded: Encoded, draft: Draft) -> ArgumentPair:
        def argument(words: list[int]) -> Argument:
            tags = encoded.source.tags
            return Argument(
                [encoded.window.words[word] for word in words],
                [tags[token] for token in encoded.window.tokens[words]] if tags else (),
                encoded.layers[:, words],
            )

        return ArgumentPair(argument(draft.arg1), argument(draft.arg2), draft.senses)

    def label(self, encoded: Encoded, drafts: Sequence[Draft]) -> list[Finding]:
        pairs = [self.pair(encoded, draft) for draft in drafts if draft.kind != EXPLICIT]
        implicit = iter(self.implicit.classify(pairs) if pairs else ())
        return [
            self._finding(encoded, draft, *best_sense(draft, self.labels.senses, draft.senses))
            if draft.kind == EXPLICIT
            else self._finding(encoded, draft, *best_sense(draft, self.implicit.senses, next(implicit)))
            for draft in drafts
        ]

    def _finding(self, encoded: Encoded, draft: Draft, sense: str, chance: float) -> Finding:
        window, document = encoded.window, encoded.source.document
        spans = (document.span(window.tokens[words].tolist()) for words in (draft.arg1, draft.arg2, draft.connective))
        kind, chances = relation_type(draft, sense), (*draft.chances, chance)
        implied = self._finer.implied_connective(draft, sense) if kind == "Implicit" else None
        if self.pdtb3_senses:
            sense = self._finer.pdtb3_sense(draft, sense)
        else:
            sense = self.convention.sense(sense, " ".join(window.words[word] for word in draft.connective))
        sure = confidence(self.calibration, draft.kind, chances)
        if self.only_connectives:
            sure = round(draft.chances[0] * chance, 4)
        arg1, arg2, connective = spans
        return Finding(Relation(kind, sense, arg1, arg2, connective, sure, implied), draft.kind, chances)


def _tidy(drafts: list[Draft], window: Window) -> list[Draft]:
    """Trim the arguments, and drop a non-explicit relation between two that are already related."""
    for draft in drafts:
        draft.arg1 = [word for word in trim(draft.arg1, window.spellings) if word not in draft.connective]
        taken = {*draft.connective, *draft.arg1}
        draft.arg2 = [word for word in trim(draft.arg2, window.spellings) if word not in taken]
    connectives = {word for draft in drafts for word in draft.connective}

    def key(draft: Draft) -> tuple[int, ...]:
        return tuple(w for w in (*draft.arg1, -1, *draft.arg2) if w < 0 or (window.content[w] and w not in connectives))

    related = {key(draft) for draft in drafts if draft.kind == EXPLICIT}
    kept = []
    for draft in drafts:
        if draft.arg1 and draft.arg2 and (draft.kind == EXPLICIT or key(draft) not in related):
            related.add(key(draft))
            kept.append(draft)
    return kept
