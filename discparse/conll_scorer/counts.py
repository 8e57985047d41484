"""The three counts behind every score, and what exact and partial scoring have in common."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from discparse.document import Annotation
from discparse.resources.senses import CHINESE, ENGLISH

SUBSETS = ("all", "explicit", "non_explicit")


@dataclass(slots=True)
class Counts:
    correct: int = 0
    system: int = 0
    gold: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.correct + other.correct, self.system + other.system, self.gold + other.gold)

    @property
    def precision(self) -> float:
        return self.correct / self.system if self.system else 1.0

    @property
    def recall(self) -> float:
        return self.correct / self.gold if self.gold else 1.0

    @property
    def f1(self) -> float:
        precision, recall = self.precision, self.recall
        return 2 * (precision * recall) / (precision + recall) if precision + recall else 0.0

    def prf(self, *, rounded: bool = False) -> list[float]:
        """With `rounded`, to four places with halves going up, as Python 2 did."""
        values = [self.precision, self.recall, self.f1]
        return [float(Decimal(v).quantize(Decimal("0.0001"), ROUND_HALF_UP)) for v in values] if rounded else values


@dataclass
class Scores:
    """One subset's scores. `quirks` says how often an oddity of the official scorer changed a count."""

    measures: dict[str, Counts]
    senses: dict[str, Counts]
    quirks: Counter[str] = field(default_factory=Counter)
    # For exact scoring: each measure's counts by document, which add up to `measures`.
    documents: dict[str, dict[str, Counts]] = field(default_factory=dict)


def total(counts: Iterable[Counts]) -> Counts:
    return sum(counts, Counts())


def subset(relations: Sequence[Annotation], name: str) -> list[Annotation]:
    return [r for r in relations if name == "all" or (r.type == "Explicit") == (name == "explicit")]


def by_document(
    gold: Sequence[Annotation], system: Sequence[Annotation]
) -> dict[str, tuple[list[Annotation], list[Annotation]]]:
    documents: dict[str, tuple[list[Annotation], list[Annotation]]] = defaultdict(lambda: ([], []))
    for side, relations in enumerate((gold, system)):
        for relation in relations:
            documents[relation.doc_id][side].append(relation)
    return documents


def guess_language(gold: Sequence[Annotation]) -> str:
    """English needs strictly more votes, and EntRel votes for it."""
    senses = Counter(relation.senses[0] for relation in gold)
    english = sum(senses[sense] for sense in ENGLISH)
    return "en" if english > sum(senses[sense] for sense in CHINESE if sense not in ENGLISH) else "zh"
