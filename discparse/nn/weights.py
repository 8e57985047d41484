"""Weights in safetensors files, at full size or compacted."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import torch
from safetensors import SafetensorError
from safetensors.torch import load_file, save
from torch import Tensor, nn

from discparse.errors import ModelError

Precision = Literal["float32", "float16", "int8"]
_SCALE = ":scale"
_LARGE = 20_000


def pack_weights(weights: Mapping[str, Tensor], precision: Precision) -> bytes:
    """With int8, each row of a large matrix is stored as bytes and one scale."""
    packed = {}
    for name, weight in weights.items():
        weight = weight.detach().cpu().contiguous()
        if not weight.is_floating_point():
            packed[name] = weight
        elif precision == "int8" and weight.dim() == 2 and weight.numel() >= _LARGE:
            scale = weight.float().abs().amax(1, keepdim=True).clamp(min=1e-12) / 127
            packed[name], packed[name + _SCALE] = (weight / scale).round().to(torch.int8), scale
        else:
            packed[name] = weight.to(torch.float16 if precision == "float16" else torch.float32, copy=True)
    return save(packed)


def read_weights(path: Path) -> dict[str, Tensor]:
    try:
        packed = load_file(path)
    except (OSError, SafetensorError) as error:
        raise ModelError(f"{path}: cannot read the weights ({error}); copy or install the model again") from error
    return {
        name: weight * packed[name + _SCALE] if name + _SCALE in packed else weight
        for name, weight in packed.items()
        if not name.endswith(_SCALE)
    }


def load_weights(module: nn.Module, path: Path, expected: Mapping[str, Tensor]) -> None:
    """Load `path`, which must hold exactly the names and shapes of `expected`."""
    weights = read_weights(path)
    for name in sorted(weights.keys() | expected.keys()):
        if name not in weights or name not in expected or weights[name].shape != expected[name].shape:
            raise ModelError(f"{path}: {name} does not fit config.json; copy or install the model again")
    module.load_state_dict(weights, strict=False)
