"""Scores on a development set, and the thresholds and calibration that are chosen on it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from discparse.components.confidence import UNCALIBRATED, Calibration, features
from discparse.components.extractor import Encoded, Extractor, Finding
from discparse.components.windows import Vocabulary, Windows
from discparse.conll_scorer.counts import Scores
from discparse.conll_scorer.exact import arguments_key, score_exact
from discparse.document import Annotation
from discparse.formats.conll import as_annotation
from discparse.formats.corpus import LabelledDocument
from discparse.nn.shapes import ANCHOR_KINDS, Array

_CHOICES = {
    "cut": (0.3, 0.5),
    "connective": (0.4, 0.6),
    "pair": (0.2, 0.4),
    "confidence": (0.05, 0.1, 0.15),
}
_PRIOR = 2.0  # Pulls the weights towards the plain product, which matters on a small development set.
_BINS = 10

Found = list[tuple[Annotation, Finding]]


class Development:
    """A labelled corpus, encoded once."""

    def __init__(
        self, corpus: Sequence[LabelledDocument], extractor: Extractor, vocabulary: Vocabulary, overlap: int = 0
    ) -> None:
        self.gold = [annotation for item in corpus for annotation in item.annotations]
        self._encoded: list[Encoded] = []
        for source in (Windows(item.document, vocabulary) for item in corpus):
            self._encoded += [extractor.encode([(source, window)])[0] for window in source.cover(overlap=overlap)]

    def find(self, extractor: Extractor) -> Found:
        pairs = ((part.source.document.id, finding) for part in self._encoded for finding in extractor.extract(part))
        return [(as_annotation(finding.relation, doc_id), finding) for doc_id, finding in pairs]

    def score(self, extractor: Extractor) -> Scores:
        return score_exact(self.gold, [annotation for annotation, _ in self.find(extractor)])

    def tune(self, extractor: Extractor) -> Extractor:
        """Calibrate the confidence, then choose each threshold in turn for the overall F1."""
        extractor = replace(extractor, thresholds=replace(extractor.thresholds, confidence=0.0))
        extractor = replace(extractor, calibration=calibrate(self.find(extractor), self.gold))
        for name, values in _CHOICES.items():
            trials = [replace(extractor, thresholds=replace(extractor.thresholds, **{name: v})) for v in values]
            extractor = max([extractor, *trials], key=lambda trial: self.score(trial).measures["overall"].f1)
        return extractor


def correctness(system: Sequence[Annotation], gold: Sequence[Annotation]) -> Array:
    """Which relations have a gold relation's arguments and one of its senses."""
    right = {(arguments_key(annotation), sense) for annotation in gold for sense in annotation.senses}
    return np.array([(arguments_key(annotation), annotation.senses[0]) in right for annotation in system], float)


def calibrate(found: Found, gold: Sequence[Annotation]) -> Calibration:
    """Newton's method on the penalized likelihood, for each kind of anchor."""
    rows = []
    for kind in ANCHOR_KINDS:
        own = [(annotation, finding) for annotation, finding in found if finding.kind == kind]
        prior = np.array(UNCALIBRATED[kind])
        inputs = np.array([features(finding.chances) for _, finding in own]).reshape(-1, len(prior))
        right, weights = correctness([annotation for annotation, _ in own], gold), prior.copy()
        for _ in range(60):
            chances = 0.5 * (1 + np.tanh(0.5 * inputs @ weights))
            curvature = inputs.T @ (inputs * np.maximum(chances * (1 - chances), 0.05)[:, None])
            slope = inputs.T @ (right - chances) - _PRIOR * (weights - prior)
            weights += 0.5 * np.linalg.solve(curvature + _PRIOR * np.eye(len(prior)), slope)
        rows.append(tuple(weights.round(4).tolist()))
    return tuple(rows)


def calibration_error(confidences: Array, right: Array) -> float:
    """The mean gap between confidence and precision over ten equal ranges of confidence, weighted by their size."""
    bins = np.minimum((confidences * _BINS).astype(int), _BINS - 1)
    return float(np.abs(np.bincount(bins, confidences - right)).sum() / len(right))


def summary(scores: Scores) -> str:
    return ", ".join(f"{name} {100 * counts.f1:.1f}" for name, counts in scores.measures.items())
