"""From probabilities to a relation's type and labels."""

from collections.abc import Sequence

from discparse.components.drafts import Draft
from discparse.nn.shapes import EXPLICIT, Array, Labels
from discparse.resources.senses import conll_sense


def best_sense(draft: Draft, names: Sequence[str], chances: Array) -> tuple[str, float]:
    """A connective never signals EntRel."""
    if draft.kind == EXPLICIT and "EntRel" in names:
        chances = chances.copy()
        chances[names.index("EntRel")] = 0
    return names[int(chances.argmax())], float(chances.max())


def relation_type(draft: Draft, sense: str) -> str:
    if draft.kind == EXPLICIT:
        return "Explicit"
    return "EntRel" if sense == "EntRel" else "AltLex" if draft.altlex else "Implicit"


class FinerLabels:
    """Chooses a PDTB-3 sense and an implied connective among those that agree with the shared-task sense."""

    def __init__(self, labels: Labels) -> None:
        self._labels = labels
        self._pdtb3: dict[str | None, list[int]] = {}
        self._implied: dict[str, list[int]] = {}
        for number, label in enumerate(labels.pdtb3_senses):
            self._pdtb3.setdefault(conll_sense(label), []).append(number)
        for sense, connective in labels.expressions:
            self._implied.setdefault(sense, []).append(labels.implied_connectives.index(connective))

    def pdtb3_sense(self, draft: Draft, sense: str) -> str:
        fitting = self._pdtb3.get(sense)
        return self._labels.pdtb3_senses[fitting[draft.pdtb3_senses[fitting].argmax()]] if fitting else sense

    def implied_connective(self, draft: Draft, sense: str) -> str | None:
        fitting = self._implied.get(sense) or list(range(len(self._labels.implied_connectives)))
        if not fitting:
            return None
        return self._labels.implied_connectives[fitting[draft.implied_connectives[fitting].argmax()]]
