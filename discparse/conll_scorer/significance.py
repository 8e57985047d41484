"""How far to trust a score. Documents are the unit of resampling, since their relations are not independent."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discparse.conll_scorer.counts import Counts, Scores

_Array = NDArray[Any]


def _table(scores: Scores, measure: str, doc_ids: Sequence[str]) -> _Array:
    rows = (scores.documents[measure].get(doc_id, Counts()) for doc_id in doc_ids)
    return np.array([(row.correct, row.system, row.gold) for row in rows], float).reshape(-1, 3)


def _f1(counts: _Array) -> _Array:
    correct, system, gold = counts.T
    return np.where(system + gold > 0, 2 * correct / np.maximum(system + gold, 1), 1.0)


def _documents(*scores: Scores) -> list[str]:
    return sorted({doc_id for one in scores for doc_id in one.documents["both"]})


def _resampled(table: _Array, samples: int, seed: int) -> _Array:
    random, size = np.random.default_rng(seed), len(table)
    return np.array([table[random.integers(max(size, 1), size=size)].sum(0) for _ in range(samples)])


def intervals(scores: Scores, samples: int, seed: int) -> dict[str, list[float]]:
    """The 95% percentile bootstrap interval of each measure's F1."""
    tables = {measure: _table(scores, measure, _documents(scores)) for measure in scores.measures}
    return {m: np.quantile(_f1(_resampled(t, samples, seed)), [0.025, 0.975]).tolist() for m, t in tables.items()}


def paired_test(first: Scores, second: Scores, samples: int, seed: int) -> dict[str, dict[str, Any]]:
    """Each measure's difference in F1, its bootstrap interval, and a two-sided p by approximate randomization."""
    doc_ids, results = _documents(first, second), {}
    for measure in first.measures:
        one, two = _table(first, measure, doc_ids), _table(second, measure, doc_ids)
        observed = float(_f1(one.sum(0)) - _f1(two.sum(0)))
        moved = np.array(list(_swaps(two - one, samples, seed)))
        shuffled = _f1(one.sum(0) + moved) - _f1(two.sum(0) - moved)
        differences = _f1(_resampled(one, samples, seed)) - _f1(_resampled(two, samples, seed))
        results[measure] = {
            "difference": observed,
            "interval": np.quantile(differences, [0.025, 0.975]).tolist(),
            "p": (int((np.abs(shuffled) >= abs(observed) - 1e-12).sum()) + 1) / (samples + 1),
        }
    return results


def _swaps(gaps: _Array, samples: int, seed: int) -> Iterator[_Array]:
    random = np.random.default_rng(seed)
    return (random.integers(2, size=len(gaps)) @ gaps for _ in range(samples))
