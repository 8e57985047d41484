"""Low-rank adapters (Hu et al. 2021): a frozen layer `W x` becomes `W x + B A x`, and only A and B are trained."""

import re

import torch
from torch import Tensor, nn


class Adapted(nn.Module):
    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base = base
        self.down = nn.Linear(base.in_features, rank, bias=False)
        self.up = nn.Parameter(torch.zeros(rank, base.out_features))

    def forward(self, inputs: Tensor) -> Tensor:
        flat = inputs.flatten(0, -2)
        return torch.addmm(self.base(flat), self.down(flat), self.up).reshape(*inputs.shape[:-1], -1)

    @torch.no_grad()
    def merged(self) -> nn.Linear:
        self.base.weight += (self.up.T @ self.down.weight).to(self.base.weight.dtype)
        return self.base


def layer_number(name: str) -> int:
    """The transformer layer that a module or parameter belongs to, or -1."""
    match = re.search(r"\.(\d+)\.", name)
    return int(match[1]) if match else -1


def add_adapters(encoder: nn.Module, rank: int, from_layer: int) -> None:
    encoder.requires_grad_(False)
    for name, module in list(encoder.named_modules()):
        if isinstance(module, nn.Linear) and layer_number(name) >= from_layer:
            encoder.set_submodule(name, Adapted(module, rank))


def merge_adapters(encoder: nn.Module) -> None:
    """Fold the adapters into the weights, for prediction at the plain encoder's speed."""
    for name, module in list(encoder.named_modules()):
        if isinstance(module, Adapted):
            encoder.set_submodule(name, module.merged())
