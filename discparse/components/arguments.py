"""Choose both arguments of each anchor together."""

import numpy as np

from discparse.nn.shapes import NEIGHBOURS, Array

_BEAM = 6
_ROLE_WEIGHT = 0.5
_PLACES = np.arange(NEIGHBOURS)
_TINY = 1e-9


def _best_spans(role: Array, first: Array, last: Array, usable: Array) -> tuple[Array, Array]:
    """One argument's likeliest readings: their units [anchors, _BEAM, NEIGHBOURS] and scores [anchors, _BEAM].

    A reading is a first and a last unit, and each unit between them that is more likely in than out.
    """
    gain = _ROLE_WEIGHT * (np.log(role + _TINY) - np.log(1 - role + _TINY))
    inner = np.cumsum(np.maximum(gain, 0) * usable, 1)
    loss = np.minimum(gain, 0)
    opening = np.where(usable, np.log(first + _TINY) + gain - inner, -np.inf)
    closing = np.where(usable, np.log(last + _TINY) + inner, -np.inf)
    longer = _PLACES[:, None] < _PLACES
    scores = opening[:, :, None] + closing[:, None, :] + loss[:, None, :] * longer  # [anchors, first, last]
    scores[:, longer.T] = -np.inf
    scores = scores.reshape(len(role), -1)
    best = np.argpartition(-scores, _BEAM, 1)[:, :_BEAM]
    firsts, lasts = np.divmod(best[..., None], NEIGHBOURS)
    inside = (firsts < _PLACES) & (lasts > _PLACES) & ((gain > 0) & usable)[:, None]
    return inside | (firsts == _PLACES) | (lasts == _PLACES), np.take_along_axis(scores, best, 1)


def choose_arguments(roles: Array, edges: Array, usable: Array) -> tuple[Array, Array]:
    """The best two readings that share no unit, and how sure they are.

    `roles` [anchors, NEIGHBOURS, 3] are the probabilities of neither, Arg1 and Arg2; `edges` [anchors, NEIGHBOURS, 4]
    those of being the first and last unit of Arg1 and of Arg2. Gives members [anchors, 2, NEIGHBOURS], all false where
    no reading is possible, and [anchors, 2]: the probability of the four edges, and that of all the roles.
    """
    spans1, scores1 = _best_spans(roles[..., 1], edges[..., 0], edges[..., 1], usable)
    spans2, scores2 = _best_spans(roles[..., 2], edges[..., 2], edges[..., 3], usable)
    clash = (spans1[:, :, None] & spans2[:, None]).any(-1)
    scores = np.where(clash, -np.inf, scores1[:, :, None] + scores2[:, None]).reshape(len(roles), -1)
    rows = np.arange(len(roles))
    best1, best2 = np.divmod(scores.argmax(1), _BEAM)
    members = np.stack([spans1[rows, best1], spans2[rows, best2]], 1) & np.isfinite(scores.max(1))[:, None, None]
    edge_chance = (edges * edge_marks(members)).sum(1).prod(1)
    chosen = np.take_along_axis(roles, (members[:, 0] + 2 * members[:, 1])[..., None], 2)[..., 0]
    return members, np.stack([edge_chance, np.where(usable, chosen, 1).prod(1)], 1)


def edge_marks(members: Array) -> Array:
    """[anchors, NEIGHBOURS, 4]: true at the first and the last unit of Arg1, and of Arg2."""
    seen = members.cumsum(-1)
    first, last = members & (seen == 1), members & (seen == seen[..., -1:])
    return np.stack([first[:, 0], last[:, 0], first[:, 1], last[:, 1]], -1)
