"""The parser's network: a transformer encoder and four heads."""

from contextlib import AbstractContextManager
from typing import Any

import torch
from torch import Tensor, nn

from discparse.nn.adapter import add_adapters, layer_number
from discparse.nn.heads import ArgumentHead, SenseHead, UnitHead, WordHead
from discparse.nn.shapes import Architecture, Labels


def has_fast_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported())
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())


def mixed_precision(device: torch.device) -> AbstractContextManager[Any]:
    return torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device))


class WordEncoder(nn.Module):
    """A word's vector is that of its first piece, in the layers a third, two thirds and all of the way up."""

    def __init__(self, transformer: Any) -> None:
        super().__init__()
        self.transformer = transformer

    def forward(self, pieces: Tensor, firsts: Tensor, mask: Tensor | None = None) -> Tensor:
        """`pieces` [windows, length]; `firsts` [words] counts through the flattened batch. Gives [3, words, width]."""
        states = self.transformer(input_ids=pieces, attention_mask=mask, output_hidden_states=True).hidden_states
        depth = len(states) - 1
        return torch.stack([states[depth * third // 3].flatten(0, 1)[firsts].float() for third in (1, 2, 3)])


class Network(nn.Module):
    def __init__(self, transformer: Any, architecture: Architecture, labels: Labels) -> None:
        super().__init__()
        if getattr(transformer, "pooler", None) is not None:
            transformer.pooler = None
        for name, parameter in transformer.named_parameters():
            parameter.requires_grad_(layer_number(name) >= architecture.frozen_layers)
        if architecture.adapter_rank:
            add_adapters(transformer, architecture.adapter_rank, architecture.frozen_layers)
        encoder_width = transformer.config.hidden_size
        self.architecture = architecture
        self.encoder = WordEncoder(transformer)
        self.words = WordHead(encoder_width, architecture.width)
        self.units = UnitHead(encoder_width, architecture.width, labels)
        self.arguments = ArgumentHead(encoder_width, architecture.width)
        self.senses = SenseHead(architecture.width, labels)

    @property
    def device(self) -> torch.device:
        return self.words.opens.weight.device

    def encode(self, pieces: list[Tensor], firsts: list[Tensor]) -> Tensor:
        """The layers of several windows' words, end to end."""
        padding = self.encoder.transformer.config.pad_token_id or 0
        batch = nn.utils.rnn.pad_sequence(pieces, batch_first=True, padding_value=padding)
        length = batch.shape[1]
        mask = torch.arange(length) < torch.tensor([len(row) for row in pieces]).unsqueeze(1)
        places = torch.cat([first + row * length for row, first in enumerate(firsts)])
        with mixed_precision(self.device):
            layers: Tensor = self.encoder(batch.to(self.device), places.to(self.device), mask.to(self.device))
        return layers

    def trained_weights(self) -> dict[str, Tensor]:
        return {name: weight.detach() for name, weight in self.named_parameters() if weight.requires_grad}

    def stored_weights(self) -> dict[str, Tensor]:
        """What a model folder holds: everything but a frozen pretrained encoder."""
        return self.trained_weights() if self.architecture.adapter_rank else self.state_dict()
