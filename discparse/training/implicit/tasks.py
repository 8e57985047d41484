"""What a classifier is asked, and how its answers count.

As in Bai and Zhao, a relation with several labels is one training example for each, and any of them is a right answer.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean

from discparse.document import Annotation
from discparse.resources.senses import CLASSES, ENGLISH, sense_class

_ELEVEN = (
    "Temporal.Asynchronous",
    "Temporal.Synchrony",
    "Contingency.Cause",
    "Contingency.Pragmatic cause",
    "Comparison.Contrast",
    "Comparison.Concession",
    "Expansion.Conjunction",
    "Expansion.Instantiation",
    "Expansion.Restatement",
    "Expansion.Alternative",
    "Expansion.List",
)
_REST = "other"
Measures = dict[str, float]


def _label_measures(label: str, answers: Sequence[tuple[str, str]]) -> Measures:
    hits = sum(gold == guess == label for gold, guess in answers)
    wanted, given = (sum(pair[side] == label for pair in answers) for side in (0, 1))
    return {"precision": hits / (given or 1), "recall": hits / (wanted or 1), "F1": 2 * hits / (wanted + given or 1)}


@dataclass(frozen=True)
class Task:
    """`labels` gives a relation's right answers, or none if it is left out. `measure` chooses the epoch."""

    labels: Callable[[Annotation], Sequence[str]]
    measure: str = "accuracy"
    positive: str | None = None

    def score(self, gold: Sequence[Sequence[str]], guesses: Sequence[str]) -> Measures:
        answers = [(guess if guess in right else right[0], guess) for right, guess in zip(gold, guesses, strict=True)]
        accuracy = {"accuracy": fmean(right == guess for right, guess in answers)}
        if self.positive:
            return _label_measures(self.positive, answers) | accuracy
        labels = sorted({right for right, _ in answers})
        return accuracy | {"macro F1": fmean(_label_measures(label, answers)["F1"] for label in labels)}


def _senses(annotation: Annotation) -> list[str]:
    return [sense for sense in annotation.senses if sense in ENGLISH]


def _classes(annotation: Annotation) -> list[str]:
    found = map(sense_class, annotation.pdtb2_senses or annotation.senses)
    return [name for name in dict.fromkeys(found) if name in CLASSES and annotation.type == "Implicit"]


def _second_level(annotation: Annotation) -> list[str]:
    senses = annotation.pdtb2_senses or annotation.pdtb3_senses or annotation.senses
    types = dict.fromkeys(".".join(sense.split(".")[:2]) for sense in senses if "." in sense)
    return [
        name for name in types if annotation.type == "Implicit" and (name in _ELEVEN or not annotation.pdtb2_senses)
    ]


def _against_the_rest(name: str, *, entrel: bool = False) -> Task:
    def labels(annotation: Annotation) -> list[str]:
        classes = [name] if entrel and annotation.type == "EntRel" else _classes(annotation)
        return [name if name in classes else _REST] if classes else []

    return Task(labels, "F1", name)


TASKS = {
    "senses": Task(_senses),
    "second-level": Task(_second_level),
    "four-way": Task(_classes, "macro F1"),
    **{name: _against_the_rest(name) for name in CLASSES},
    "Expansion+EntRel": _against_the_rest("Expansion", entrel=True),
}
