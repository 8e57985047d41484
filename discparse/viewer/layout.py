"""Cut a text at every edge of every relation, so that the page lights up an argument by a few runs of pieces."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from discparse.document import Annotation, Span
from discparse.formats.layout import BLANK_LINE
from discparse.formats.tables import printable
from discparse.resources.glosses import gloss
from discparse.resources.senses import CLASSES, sense_class


@dataclass(frozen=True)
class Shown:
    """In a comparison, `gold` is the partner of a system relation, and `verdict` says how it fared."""

    relation: Annotation
    implied: str | None = None
    verdict: str = ""
    faults: Sequence[str] = ()
    gold: Annotation | None = None


@dataclass(frozen=True)
class Sheet:
    id: str
    text: str
    relations: Sequence[Shown]


@dataclass
class Piece:
    """`chips` stand before the text. `marks` is the relation whose connective this is; `first` makes it a tab stop."""

    text: str
    chips: list[int] = field(default_factory=list)
    marks: int | None = None
    first: bool = False


def colour(sense: str) -> str:
    return sense_class(sense) if sense_class(sense) in CLASSES else "Other"


def _spans(shown: Shown) -> list[Span]:
    return [span for a in (shown.relation, shown.gold) if a for span in (a.arg1, a.arg2, a.connective)]


class Layout:
    """The pieces and relations of all sheets, numbered through the page."""

    def __init__(self, sheets: Sequence[Sheet]) -> None:
        self.relations: list[dict[str, Any]] = []
        self._count = 0
        self.sheets = [(printable(sheet.id), self._paragraphs(sheet)) for sheet in sheets]

    def _paragraphs(self, sheet: Sheet) -> list[list[Piece]]:
        breaks = {match.end() for match in BLANK_LINE.finditer(sheet.text)}
        edges = {edge for shown in sheet.relations for span in _spans(shown) for piece in span.ranges for edge in piece}
        cuts = sorted({0, len(sheet.text), *breaks, *(min(edge, len(sheet.text)) for edge in edges)})
        pieces = [Piece(printable(sheet.text[start:end])) for start, end in pairwise(cuts)] + [Piece("")]

        def runs(span: Span) -> list[range]:
            return [range(*(min(bisect_left(cuts, edge), len(cuts) - 1) for edge in piece)) for piece in span.ranges]

        for shown in sheet.relations:
            relation = shown.relation
            own = [pieces[n] for run in runs(relation.connective) for n in run] if relation.type == "Explicit" else []
            if own and all(piece.marks is None for piece in own):
                own[0].first = True
                for piece in own:
                    piece.marks = len(self.relations)
            else:
                starts = [run.start for span in (relation.arg1, relation.arg2) for run in runs(span)[:1]]
                pieces[max(starts, default=0)].chips.append(len(self.relations))
            numbered = [[[self._count + run.start, self._count + run.stop] for run in runs(s)] for s in _spans(shown)]
            self.relations.append(_record(shown, numbered))
        self._count += len(pieces)
        paragraphs: dict[int, list[Piece]] = defaultdict(list)
        number = 0
        for cut, piece in zip(cuts, pieces, strict=True):
            number += cut in breaks
            paragraphs[number].append(piece)
        return list(paragraphs.values())


def _record(shown: Shown, spans: list[list[list[int]]]) -> dict[str, Any]:
    relation = shown.relation
    return {
        "type": printable(relation.type),
        "sense": printable(relation.senses[0]),
        "colour": colour(relation.senses[0]),
        "confidence": relation.confidence,
        "implied": shown.implied,
        "label": printable(shown.implied or gloss(relation.senses[0])[0].lower()),
        "spans": spans,
        "verdict": shown.verdict,
        "faults": shown.faults,
        "gold": shown.gold and list(map(printable, shown.gold.senses)),
    }
