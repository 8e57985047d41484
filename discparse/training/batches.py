"""Random batches with little padding."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

_Item = TypeVar("_Item")
_SORTED_BATCHES = 48  # Items are sorted by length within this many batches.


def sorted_batches(
    items: Sequence[_Item], lengths: Sequence[int], size: int, random: np.random.Generator
) -> list[list[_Item]]:
    order, batches = random.permutation(len(items)).tolist(), []
    for start in range(0, len(order), size * _SORTED_BATCHES):
        pool = sorted(order[start : start + size * _SORTED_BATCHES], key=lengths.__getitem__)
        batches += [[items[i] for i in pool[first : first + size]] for first in range(0, len(pool), size)]
    return [batches[i] for i in random.permutation(len(batches))]
