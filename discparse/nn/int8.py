"""Frozen linear layers that multiply in 8-bit integers, forwards and backwards.

This speeds up the training of adapters on processors with AVX2 but no bfloat16. A few channels of a
transformer's activations are far larger than the rest, so part of their range is moved into the weights, as in
SmoothQuant (Xiao et al. 2023).
"""

from typing import Any

import torch
from torch import Tensor, nn

from discparse.nn.network import has_fast_bfloat16


def _scales(rows: Tensor, levels: int) -> Tensor:
    return torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True)).clamp(min=1e-20) / levels


class _Matrix:
    """Weights have seven bits, because the sums overflow with eight on processors without VNNI."""

    def __init__(self, weight: Tensor) -> None:
        scales = _scales(weight, 63)
        packed = torch.ops.onednn.qlinear_prepack((weight / scales).round().to(torch.int8), None)
        self._weights = packed, scales.flatten(), torch.zeros(len(weight), dtype=torch.int64)

    def times(self, rows: Tensor) -> Tensor:
        scales = _scales(rows, 127)
        integers = (rows * scales.reciprocal()).round_().to(torch.int32).to(torch.uint8).add_(128)
        plain: Any = None, 1.0, 0, torch.float32, "none", [], ""  # No bias, no scaling and no activation.
        product: Tensor = torch.ops.onednn.qlinear_pointwise(integers, 1.0, 128, *self._weights, *plain)
        return product.mul_(scales)


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, smoothing: Tensor, matrix: _Matrix, transposed: _Matrix) -> Tensor:
        ctx.transposed = transposed
        return matrix.times(rows * smoothing)

    @staticmethod
    def backward(ctx: Any, gradient: Tensor) -> tuple[Tensor | None, ...]:
        return ctx.transposed.times(gradient), None, None, None


def smoothing(ranges: Tensor) -> Tensor:
    """The factors by which to shrink the input channels whose range is unusually wide."""
    return (ranges / ranges.median()).clamp(min=1).rsqrt()


class Int8Linear(nn.Module):
    def __init__(self, linear: nn.Linear, ranges: Tensor) -> None:
        super().__init__()
        weight = linear.weight.detach()
        self._smoothing = smoothing(ranges)
        self._matrices = _Matrix(weight / self._smoothing), _Matrix(weight.T.contiguous())
        self._bias = 0.0 if linear.bias is None else linear.bias.detach()

    def forward(self, inputs: Tensor) -> Tensor:
        flat: Tensor = _Product.apply(inputs.flatten(0, -2), self._smoothing, *self._matrices)  # type: ignore[no-untyped-call]
        return (flat + self._bias).reshape(*inputs.shape[:-1], -1)


@torch.no_grad()
def input_ranges(module: nn.Module, *sample: Tensor) -> dict[str, Tensor]:
    """For each linear layer by name, the largest size of each input channel on a typical input."""
    names = {layer: name for name, layer in module.named_modules() if isinstance(layer, nn.Linear)}
    ranges: dict[str, Tensor] = {}

    def note(layer: nn.Linear, inputs: tuple[Tensor, ...]) -> None:
        ranges[names[layer]] = inputs[0].flatten(0, -2).abs().amax(0)

    hooks = [layer.register_forward_pre_hook(note) for layer in names]
    module(*sample)
    for hook in hooks:
        hook.remove()
    return ranges


def freeze_in_int8(module: nn.Module, *sample: Tensor) -> None:
    for name, ranges in input_ranges(module, *sample).items():
        linear = module.get_submodule(name)
        if isinstance(linear, nn.Linear) and not linear.weight.requires_grad:
            module.set_submodule(name, Int8Linear(linear, ranges))


def int8_is_fastest(device: torch.device) -> bool:
    return device.type == "cpu" and not has_fast_bfloat16(device) and getattr(torch.cpu, "_is_avx2_supported", bool)()
