"""Find the places where a relation holds without a connective."""

import numpy as np

from discparse.components.units import Anchor, Units
from discparse.nn.shapes import BETWEEN, WITHIN, Array


def possible_pairs(units: Units) -> Array:
    """[units, 2]: may an Arg2 begin here whose Arg1 is in an earlier sentence (BETWEEN), or in this one (WITHIN)?"""
    window = units.window
    own = (units.firsts >= window.core) & (units.content > 0)
    possible = np.zeros((len(units), 2), bool)
    possible[:, BETWEEN] = own & (window.opens[units.firsts] > 0) & (units.firsts > 0)
    possible[:, WITHIN] = own & (np.bincount(units.sentences)[units.sentences] > 1)
    return possible


def find_pairs(units: Units, types: Array, threshold: float) -> dict[Anchor, float]:
    """The likely anchors, with their probabilities. `types` is [units, 2, PAIR_TYPES]."""
    chances = (1 - types[..., 0]) * possible_pairs(units)
    return {
        Anchor(kind, (int(units.firsts[unit]),)): float(chances[unit, kind])
        for unit, kind in np.argwhere(chances > threshold).tolist()
    }
