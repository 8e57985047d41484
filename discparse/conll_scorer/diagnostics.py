"""The reports that the official tools lack, as data and as text."""

from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import Any

from discparse.conll_scorer import analysis
from discparse.conll_scorer.counts import Scores
from discparse.document import Annotation


def _described(relation: Annotation | None) -> dict[str, str] | None:
    if relation is None:
        return None
    spans = {"arg1": relation.arg1, "arg2": relation.arg2}
    words = {name: span.text or f"tokens {list(span.tokens)}" for name, span in spans.items()}
    return {
        "type": relation.type,
        "sense": " or ".join(relation.senses),
        "connective": relation.connective.text,
        **words,
    }


def _errors(pairings: Sequence[analysis.Pairing], examples: int) -> dict[str, Any]:
    report = {}
    for stage, loss in analysis.losses(pairings).items():
        faulty = [pairing for pairing in pairings if stage in pairing.faults]
        spread = faulty[:: max(len(faulty) // max(examples, 1), 1)][:examples]
        cases = [
            {"doc_id": p.relation.doc_id, "gold": _described(p.gold), "system": _described(p.system)} for p in spread
        ]
        report[stage] = {"f1_lost": loss, "count": len(faulty), "examples": cases}
    return report


def diagnose(
    scores: Scores,
    other: Scores | None,
    pairings: Sequence[analysis.Pairing],
    *,
    intervals: bool,
    confusion: bool,
    errors: bool,
    examples: int,
    samples: int,
    seed: int,
) -> dict[str, Any]:
    report: dict[str, Any] = {}
    if intervals or other:
        from discparse.conll_scorer import significance

        if intervals:
            report["intervals"] = significance.intervals(scores, samples, seed)
        if other:
            report["against"] = significance.paired_test(scores, other, samples, seed)
    if confusion:
        report["confusion"] = analysis.confusion(pairings)
    if errors:
        report["errors"] = _errors(pairings, examples)
    return report


def _confusion_lines(matrix: dict[str, dict[str, int]]) -> Iterator[str]:
    senses = sorted({*matrix, *(sense for row in matrix.values() for sense in row)})
    width = max(map(len, senses), default=0)
    yield " " * (width + 3) + "".join(f"{number:6}" for number in range(1, len(senses) + 1))
    for number, gold in enumerate(senses, 1):
        yield f"{number:2} {gold:{width}}" + "".join(f"{matrix.get(gold, {}).get(given) or '.':>6}" for given in senses)


def _example_lines(stage: str, examples: Sequence[dict[str, Any]]) -> Iterator[str]:
    for example in examples:
        yield from ("", f"{stage}, in {example['doc_id']}")
        for side in ("gold", "system"):
            if relation := example[side]:
                yield f"  {side:6}  {relation['type']} {shorten(relation['connective'], 40)}: {relation['sense']}"
                yield from (f"    {name}  {shorten(relation[name], 300)}" for name in ("arg1", "arg2"))


def lines(report: dict[str, Any]) -> Iterator[str]:
    if "intervals" in report:
        yield from ("", "F1 of all relations: 95% bootstrap intervals over documents")
        yield from (f"{name:11}{low:.4f} to {high:.4f}" for name, (low, high) in report["intervals"].items())
    if "against" in report:
        yield from (
            "",
            "F1 of all relations, less the other system's: 95% interval, and p by approximate randomization",
        )
        for name, test in report["against"].items():
            low, high = test["interval"]
            yield f"{name:11}{test['difference']:+.4f}  {low:+.4f} to {high:+.4f}  p = {test['p']:.4f}"
    if "confusion" in report:
        yield from ("", "Senses where both arguments are right: gold in rows, system in columns")
        yield from _confusion_lines(report["confusion"])
    if "errors" in report:
        yield from ("", "Overall F1 gained as each stage in turn is made perfect")
        yield from (f"{name:20}{e['f1_lost']:.4f} {e['count']:6} relations" for name, e in report["errors"].items())
        for stage, entry in report["errors"].items():
            yield from _example_lines(stage, entry["examples"])
