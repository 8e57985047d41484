"""The collaborative gated neural network of Qin, Zhang and Zhao (2016), and the paper's four comparisons.

Both arguments pass through the same convolutions and max pooling (section 2.1). Their vectors, side by side, are `v`.

Departures: padding is masked, so it never changes a prediction. The paper does not give the width of the gated unit or
of its comparisons; here each keeps the width of `v`.
"""

import torch
from torch import Tensor, nn

from discparse.nn.layers import Convolutions, Highway, Side, top_pool
from discparse.nn.pair_shapes import CgnnShape, PairSizes


class GatedUnit(nn.Module):
    """Section 2.2: `c = tanh(Wc v + bc) * sigmoid(Wi v + bi)`, and `h = tanh(c) * sigmoid(Wo v + bo)`."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.cell, self.input_gate, self.output_gate = (nn.Linear(width, width) for _ in range(3))

    def forward(self, pair: Tensor) -> Tensor:
        cell = self.cell(pair).tanh() * self.input_gate(pair).sigmoid()
        hidden: Tensor = cell.tanh() * self.output_gate(pair).sigmoid()
        return hidden


def _transform(name: str, width: int) -> nn.Module:
    match name:
        case "cgnn":
            return GatedUnit(width)
        case "mlp":
            return nn.Sequential(nn.Linear(width, width), nn.Tanh())
        case "highway":
            return Highway(width)
    return nn.Identity()


class Cgnn(nn.Module):
    def __init__(self, shape: CgnnShape, sizes: PairSizes) -> None:
        super().__init__()
        width = shape.filters * len(shape.sizes)
        self.words = nn.Embedding(sizes.words, shape.word_width, padding_idx=0).requires_grad_(shape.tune_vectors)
        self.tags = nn.Embedding(sizes.tags, shape.tag_width, padding_idx=0)
        nn.init.normal_(self.tags.weight[1:], std=0.3)
        self.dropout = nn.Dropout(shape.embedding_dropout)
        self.convolutions = Convolutions(shape.word_width + shape.tag_width, shape.filters, shape.sizes)
        self.lstm = nn.LSTM(width, width, batch_first=True) if shape.transform == "lstm" else None
        self.transform = _transform(shape.transform, 2 * width)
        self.classifier = nn.Sequential(nn.Dropout(shape.classifier_dropout), nn.Linear(2 * width, sizes.labels))

    def _argument(self, side: Side) -> Tensor:
        embedded = self.dropout(torch.cat([self.words(side.words), self.tags(side.tags)], -1))
        features = self.convolutions(embedded, side.mask)  # [pairs, words, width]
        if self.lstm is None:
            return top_pool(features, side.mask)
        last: Tensor = self.lstm(features)[0][torch.arange(len(features)), side.mask.sum(1) - 1]
        return last

    def forward(self, arg1: Side, arg2: Side) -> tuple[Tensor, None]:
        """The labels' scores. There is no connective classifier."""
        return self.classifier(self.transform(torch.cat([self._argument(arg1), self._argument(arg2)], -1))), None
