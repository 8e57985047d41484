"""The page that shows a system's relations beside gold."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from discparse.conll_scorer.analysis import Pairing
from discparse.document import Annotation, Span, runs
from discparse.formats.conll import read_token_offsets
from discparse.formats.corpus import read_documents
from discparse.formats.layout import patchwork
from discparse.viewer.layout import Sheet, Shown
from discparse.viewer.page import render

_Offsets = Mapping[int, tuple[int, int]]


def _with_ranges(relation: Annotation, offsets: _Offsets) -> Annotation:
    """System output may have token indices only."""

    def ranged(span: Span) -> Span:
        pieces = runs(sorted(set(span.tokens) & offsets.keys()))
        return span if span.ranges else Span(span.tokens, tuple((offsets[r[0]][0], offsets[r[-1]][1]) for r in pieces))

    return replace(
        relation, arg1=ranged(relation.arg1), arg2=ranged(relation.arg2), connective=ranged(relation.connective)
    )


def _shown(pairing: Pairing, offsets: _Offsets) -> Shown:
    relation = _with_ranges(pairing.relation, offsets)
    if not (pairing.gold and pairing.system):
        return Shown(relation, verdict="missed" if pairing.gold else "spurious")
    gold = _with_ranges(pairing.gold, offsets)
    return Shown(relation, verdict="wrong" if pairing.faults else "right", faults=pairing.faults, gold=gold)


def comparison_page(pairings: Sequence[Pairing], gold: Path) -> str:
    """The texts come from a corpus beside the file `gold`, or else are pieced together from the relations."""
    offsets, texts = read_token_offsets(gold), {}
    if (gold.parent / "raw").is_dir() and any(gold.parent.glob("parses.json*")):
        for document in read_documents(gold.parent):
            texts[document.id] = document.text
            offsets[document.id] = {number: (token.start, token.end) for number, token in enumerate(document.tokens)}
    documents = defaultdict(list)
    for pairing in pairings:
        documents[pairing.relation.doc_id].append(pairing)
    sheets = []
    for doc_id, own in documents.items():
        spans = (s for p in own for r in (p.system, p.gold) if r for s in (r.arg1, r.arg2, r.connective))
        text = texts.get(doc_id) or patchwork(spans, gold)
        sheets.append(Sheet(doc_id, text, [_shown(pairing, offsets.get(doc_id, {})) for pairing in own]))
    return render(sheets)
