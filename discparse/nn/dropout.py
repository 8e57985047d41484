"""Dropout that draws a byte for each value. On a CPU, torch's own takes an eighth of a training step."""

import torch
from torch import Tensor, nn


class ByteDropout(nn.Module):
    def __init__(self, share: float) -> None:
        super().__init__()
        self._dropped = round(256 * share)

    def forward(self, inputs: Tensor) -> Tensor:
        if not self.training or not self._dropped:
            return inputs
        words = torch.empty(inputs.numel() // 8 + 1, dtype=torch.int64, device=inputs.device).random_(-(2**63), None)
        kept = words.view(torch.uint8)[: inputs.numel()].view(inputs.shape) >= self._dropped
        return inputs * kept.to(inputs.dtype).mul_(256 / (256 - self._dropped))
