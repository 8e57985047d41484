"""The chance that a whole relation is right, by logistic regression on the stages' own probabilities."""

import math
from collections.abc import Sequence

Calibration = tuple[tuple[float, ...], ...]


def features(chances: Sequence[float]) -> list[float]:
    """`chances` are those of the anchor, the arguments' edges, the units' roles and the sense."""
    logs = [math.log(min(max(chance, 1e-3), 1.0)) for chance in chances]
    product = math.exp(logs[0] + logs[1] + logs[3])
    return [math.log(product / (1.02 - product)), *logs, 1.0]


# One row of weights for each kind of anchor. These give the plain product of the probabilities.
UNCALIBRATED: Calibration = ((1.0, 0.0, 0.0, 0.0, 0.0, 0.0),) * 3


def confidence(calibration: Calibration, kind: int, chances: Sequence[float]) -> float:
    score = sum(weight * value for weight, value in zip(calibration[kind], features(chances), strict=True))
    return round(0.5 * (1 + math.tanh(0.5 * score)), 4)
