"""Scores as the official tools print them, as TIRA's prototext, and as JSON."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from discparse.conll_scorer.counts import SUBSETS, Counts, Scores, subset
from discparse.document import Annotation

Report = Mapping[str, Scores]

_TITLES = {
    "all": "all discourse relations",
    "explicit": "explicit discourse relations only",
    "non_explicit": "non-explicit discourse relations only (Implicit, EntRel, AltLex)",
}
_EXACT = {
    "connective": "Explicit connectives",
    "arg1": "Arg 1 extractor",
    "arg2": "Arg 2 extractor",
    "both": "Arg1 Arg2 extractor combined",
}
_PARTIAL = {
    "arg1": "Arg 1 extractor (partial matching)",
    "arg2": "Arg 2 extractor (partial matching)",
    "concatenated": "Concatenated Arg 1 Arg 2 extractor (partial matching)",
    "both": "Conjunctive Arg 1 & Arg 2 extractor (partial matching)",
}
_PREFIXES = {"all": "All", "explicit": "Explicit only", "non_explicit": "Non-explicit only"}
_KEYS = {
    "overall": "Parser",
    "connective": "Explicit connective",
    "arg1": "Arg1 extraction",
    "arg2": "Arg2 extraction",
    "both": "Arg 1 Arg2 extraction",
}


def by_subset(
    scorer: Callable[[Sequence[Annotation], Sequence[Annotation]], Scores],
    gold: Sequence[Annotation],
    system: Sequence[Annotation],
) -> Report:
    return {name: scorer(subset(gold, name), subset(system, name)) for name in SUBSETS}


def _is_partial(scores: Scores) -> bool:
    return "concatenated" in scores.measures


def _prf(scores: Scores, name: str) -> list[float]:
    return scores.measures[name].prf(rounded=name == "overall" or _is_partial(scores))


def _block(title: str, scores: Scores, cutoff: float | None) -> Iterator[str]:
    line = "Precision {:.4f} Recall {:.4f} F1 {:.4f}".format
    yield from ("", "=" * 48, f"Evaluation for {title}")
    if _is_partial(scores):
        yield "PARTIAL EVALUATION - For diagnostics only and not for ranking"
        yield "Aligning relations - This will time out after 120 seconds"
    labels = _PARTIAL if _is_partial(scores) else _EXACT
    for name, label in labels.items():
        yield f"{label:{max(map(len, labels.values()))}} : {line(*_prf(scores, name))}"
    yield "Sense classification--------------"
    width = max(map(len, scores.senses), default=0) + 1
    rows = {"*Micro-Average": _prf(scores, "overall")} | {name: c.prf() for name, c in scores.senses.items()}
    for name, (precision, recall, f1) in rows.items():
        yield f"{name:{width}} precision {precision:.4f}\trecall {recall:.4f}\tF1 {f1:.4f}"
    yield "Overall parser performance " + (f"(cutoff = {cutoff})" if _is_partial(scores) else "") + "-" * 14
    yield line(*_prf(scores, "overall"))


def printed(report: Report, cutoff: float | None = None) -> str:
    return "".join(f"{line}\n" for name, scores in report.items() for line in _block(_TITLES[name], scores, cutoff))


def prototext(report: Report) -> str:
    return "".join(
        f'measure {{\n key: "{_PREFIXES[part]}{" (partial match)" * _is_partial(scores)} {key} {statistic}" \n'
        f' value: "{value}"\n}}\n'
        for part, scores in report.items()
        for name, key in _KEYS.items()
        if name in scores.measures
        for statistic, value in zip(("precision", "recall", "f1"), scores.measures[name].prf(rounded=True), strict=True)
    )


def as_json(report: Report) -> dict[str, Any]:
    def entry(counts: Counts, prf: list[float]) -> dict[str, Any]:
        return {"prf": prf, "counts": [counts.correct, counts.system, counts.gold]}

    return {
        part: {name: entry(counts, _prf(scores, name)) for name, counts in scores.measures.items()}
        | {"senses": {name: entry(counts, counts.prf()) for name, counts in scores.senses.items()}}
        for part, scores in report.items()
    }


def quirk_notes(report: Report) -> list[str]:
    return [
        f"{part.replace('_', '-')}: as in the official scorer, {count} {quirk}"
        for part, scores in report.items()
        for quirk, count in scores.quirks.items()
    ]
