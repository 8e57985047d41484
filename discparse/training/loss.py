"""One batch through the whole network, and the sum of its losses."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from discparse.components.windows import Vocabulary
from discparse.nn.network import Network
from discparse.training.examples import Example

_WEIGHTS = {
    "tags": 1.0,
    "types": 1.0,
    "rst_relations": 0.25,
    "roles": 0.3,
    "edges": 0.5,
    "senses": 1.5,
    "pdtb3_senses": 0.5,
    "implied_connectives": 0.3,
}
_FLAG_WEIGHTS = (1.0, 0.1, 0.1, 0.3)
_WORDS_PER_RELATION = 20


def collate(examples: Sequence[Example]) -> dict[str, Tensor]:
    """Lay the windows end to end, moving every index along."""
    moved, words, units = [], 0, 0
    for example in examples:
        arrays = example.arrays
        moved.append(
            arrays
            | {
                "opens": example.window.opens,
                "bounds": arrays["bounds"].astype(np.int64) + words,
                "anchors": arrays["anchors"] + np.array([words, words, 0]),
                "neighbours": arrays["neighbours"].astype(np.int64) + units,
                "distances": arrays["distances"].astype(np.int64),
            }
        )
        words, units = words + len(example.window), units + len(arrays["bounds"])
    batch = {name: torch.from_numpy(np.concatenate([arrays[name] for arrays in moved])) for name in moved[0]}
    return {name: tensor.float() if tensor.is_floating_point() else tensor for name, tensor in batch.items()}


def _cross_entropy(scores: Tensor, targets: Tensor, dim: int = -1) -> Tensor:
    return -(scores.log_softmax(dim) * targets).sum()


def sense_loss(scores: Tensor, targets: Tensor, any_sense: Tensor) -> Tensor:
    """In the rows of `any_sense`, any marked sense is right, as it is for the scorer."""
    marked = any_sense & targets.any(-1)
    either = scores[marked].log_softmax(-1).masked_fill(targets[marked] == 0, -torch.inf).logsumexp(-1)
    return _cross_entropy(scores[~any_sense], targets[~any_sense]) - either.sum()


def batch_loss(network: Network, vocabulary: Vocabulary, examples: Sequence[Example]) -> Tensor:
    batch = {name: tensor.to(network.device) for name, tensor in collate(examples).items()}
    encoded = [vocabulary.encode(example.window) for example in examples]
    layers = network.encode(*([torch.from_numpy(row[column]) for row in encoded] for column in (0, 1)))
    words, tags, flags = network.words(layers[-1], batch["opens"])
    units, types, rst_relations = network.units(words, batch["bounds"])
    scores = {"tags": tags, "types": types, "rst_relations": rst_relations}
    losses = {name: _cross_entropy(score, batch[name]) for name, score in scores.items()}
    if len(batch["anchors"]):
        anchors, roles, edges = network.arguments(
            words, units, *(batch[n] for n in ("anchors", "neighbours", "distances"))
        )
        losses["roles"] = _cross_entropy(roles, batch["roles"])
        losses["edges"] = _cross_entropy(edges.masked_fill(~batch["usable"][..., None], -1e4), batch["edges"], 1)
        senses = network.senses(anchors, units, batch["neighbours"], batch["members"].float())
        for name, score in zip(("senses", "pdtb3_senses", "implied_connectives"), senses, strict=True):
            losses[name] = sense_loss(score, batch[name], batch["any_sense"])
    flag_weights = batch["flag_weights"] * flags.new_tensor(_FLAG_WEIGHTS)
    loss = nn.functional.binary_cross_entropy_with_logits(flags, batch["flags"], flag_weights, reduction="sum")
    for name, part in losses.items():
        loss = loss + _WEIGHTS[name] * part
    return loss * _WORDS_PER_RELATION / max(len(words), 500)
