"""Layers that the two published classifiers share, and the tensors that both read."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import torch
from torch import Tensor, nn


@dataclass(frozen=True)
class Side:
    """One argument of each pair in a batch. Index 0 is padding everywhere."""

    mask: Tensor  # [pairs, words]
    words: Tensor  # [pairs, words]
    tags: Tensor  # [pairs, words]
    spellings: Tensor  # [pairs, words], rows of `subwords`
    subwords: Tensor  # [distinct words, subwords]
    context: Tensor  # [pairs, words, layers, width]

    def to(self, device: torch.device) -> "Side":
        return Side(*(getattr(self, field.name).to(device) for field in fields(self)))


class Highway(nn.Module):
    """`g * relu(Wx + b) + (1 - g) * x`, with the gate `g = sigmoid(W'x + b')` (Srivastava et al. 2015)."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.transform, self.gate = nn.Linear(width, width), nn.Linear(width, width)

    def forward(self, inputs: Tensor) -> Tensor:
        gate = self.gate(inputs).sigmoid()
        outputs: Tensor = gate * self.transform(inputs).relu() + (1 - gate) * inputs
        return outputs


class Convolution(nn.Module):
    """A convolution over [batch, length, width] that keeps the length. `centred`, or else looking ahead."""

    def __init__(self, inputs: int, outputs: int, size: int, *, centred: bool = False) -> None:
        super().__init__()
        self.linear = nn.Linear(size * inputs, outputs)
        nn.init.xavier_uniform_(self.linear.weight)
        self._size, self._before = size, (size - 1) // 2 if centred else 0

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        """Only real positions are computed, and they see zeros beyond the ends however long the padding is."""
        padded = nn.functional.pad(inputs * mask.unsqueeze(-1), (0, 0, self._before, self._size - 1 - self._before))
        windows = torch.cat([padded[:, shift : shift + mask.shape[1]][mask] for shift in range(self._size)], -1)
        outputs: Tensor = self.linear(windows)
        return outputs.new_zeros(*mask.shape, outputs.shape[-1]).index_put((mask,), outputs)


class Convolutions(nn.Module):
    """Groups of tanh filters of the given sizes, side by side."""

    def __init__(self, inputs: int, filters: int, sizes: Sequence[int]) -> None:
        super().__init__()
        self.groups = nn.ModuleList(Convolution(inputs, filters, size) for size in sizes)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        return torch.cat([group(inputs, mask) for group in self.groups], -1).tanh()


def top_pool(values: Tensor, mask: Tensor, count: int = 1) -> Tensor:
    """The `count` largest values of each channel over real positions. A shorter sequence repeats its largest."""
    masked = values.masked_fill(~mask.unsqueeze(-1), -torch.inf)
    tops = [masked.max(1, keepdim=True)]
    while len(tops) < count:
        masked = masked.scatter(1, tops[-1].indices, -torch.inf)
        tops.append(masked.max(1, keepdim=True))
    return torch.cat([torch.where(top.values.isinf(), tops[0].values, top.values) for top in tops], -1).squeeze(1)
