"""ELMo (Peters et al. 2018), computed straight from the weights in AllenNLP's files."""

from collections.abc import Mapping, Sequence
from typing import Literal

import msgspec
import torch
from torch import Tensor, nn

_FIRST_WORD, _LAST_WORD, _WORD_START, _WORD_END, _PADDING = range(256, 261)
_CHARACTERS = 50
_CELL = "RNN_{}/RNN/MultiRNNCell/Cell{}/LSTMCell/"

# The output and the cell of each LSTM, by direction and layer.
States = dict[tuple[int, int], tuple[Tensor, Tensor]]


class _Lstm(msgspec.Struct):
    dim: int
    projection_dim: int
    n_layers: int
    cell_clip: float
    proj_clip: float
    use_skip_connections: bool = True


class _Embedding(msgspec.Struct):
    dim: int


class _CharacterCnn(msgspec.Struct):
    embedding: _Embedding
    filters: list[tuple[int, int]]
    n_highway: int
    activation: Literal["relu", "tanh"]


class ElmoOptions(msgspec.Struct):
    lstm: _Lstm
    char_cnn: _CharacterCnn

    def shapes(self) -> dict[str, tuple[int, ...]]:
        """The weights that these options call for."""
        cnn, cell, width = self.char_cnn, self.lstm.dim, self.lstm.projection_dim
        filters = sum(count for _, count in cnn.filters)
        shapes: dict[str, tuple[int, ...]] = {"char_embed": (_PADDING + 1, cnn.embedding.dim)}
        shapes |= {"CNN_proj/W_proj": (filters, width), "CNN_proj/b_proj": (width,)}
        for i, (size, count) in enumerate(cnn.filters):
            shapes |= {f"CNN/W_cnn_{i}": (1, size, cnn.embedding.dim, count), f"CNN/b_cnn_{i}": (count,)}
        for i in range(cnn.n_highway):
            for part in ("carry", "transform"):
                shapes |= {f"CNN_high_{i}/W_{part}": (filters, filters), f"CNN_high_{i}/b_{part}": (filters,)}
        for name in (_CELL.format(direction, layer) for direction in (0, 1) for layer in range(self.lstm.n_layers)):
            shapes |= {name + "W_0": (2 * width, 4 * cell), name + "B": (4 * cell,), name + "W_P_0": (cell, width)}
        return shapes


def _characters(codes: Sequence[int]) -> list[int]:
    return [_WORD_START, *codes[: _CHARACTERS - 2], _WORD_END] + [_PADDING] * (_CHARACTERS - 2 - len(codes))


class Elmo:
    def __init__(self, options: ElmoOptions, weights: Mapping[str, Tensor]) -> None:
        self.options, self._weights = options, weights

    def _linear(self, inputs: Tensor, name: str) -> Tensor:
        return inputs @ self._weights[name.format("W")] + self._weights[name.format("b")]

    def _words(self, sentence: Sequence[str]) -> Tensor:
        """[words + 2, projection], with the first and the last pseudo-word."""
        cnn, weights = self.options.char_cnn, self._weights
        codes = [[_FIRST_WORD], *(list(word.encode(errors="ignore")) for word in sentence), [_LAST_WORD]]
        characters = weights["char_embed"][torch.tensor([_characters(word) for word in codes])].mT
        kernels = ((weights[f"CNN/W_cnn_{i}"][0], weights[f"CNN/b_cnn_{i}"]) for i in range(len(cnn.filters)))
        pooled = [nn.functional.conv1d(characters, kernel.permute(2, 1, 0), bias).amax(-1) for kernel, bias in kernels]
        words = torch.cat(pooled, -1).relu() if cnn.activation == "relu" else torch.cat(pooled, -1).tanh()
        for i in range(cnn.n_highway):
            gate = self._linear(words, f"CNN_high_{i}/{{}}_carry").sigmoid()
            words = gate * self._linear(words, f"CNN_high_{i}/{{}}_transform").relu() + (1 - gate) * words
        return self._linear(words, "CNN_proj/{}_proj")

    def _lstm(self, inputs: Tensor, place: tuple[int, int], states: States) -> Tensor:
        """`inputs` [length, sentences, projection]."""
        lstm = self.options.lstm
        matrix, bias, projection = (self._weights[_CELL.format(*place) + part] for part in ("W_0", "B", "W_P_0"))
        output, cell = states.get(place) or (torch.zeros_like(inputs[0]), torch.zeros(inputs.shape[1], lstm.dim))
        outputs = []
        for step in inputs:
            let_in, candidate, keep, let_out = (torch.cat([step, output], -1) @ matrix + bias).chunk(4, -1)
            cell = (keep + 1).sigmoid() * cell + let_in.sigmoid() * candidate.tanh()
            cell = cell.clamp(-lstm.cell_clip, lstm.cell_clip)
            output = ((let_out.sigmoid() * cell.tanh()) @ projection).clamp(-lstm.proj_clip, lstm.proj_clip)
            outputs.append(output)
        states[place] = output, cell
        return torch.stack(outputs) + inputs if place[1] and lstm.use_skip_connections else torch.stack(outputs)

    def __call__(self, sentences: Sequence[Sequence[str]], states: States | None = None) -> list[Tensor]:
        """The LSTM layers [layers, words, 2 * projection] of each sentence.

        Every sentence starts from zeros, unless `states` carries the LSTMs on from one single sentence to the next.
        """
        words, directions = [self._words(sentence) for sentence in sentences], []
        for direction in (0, 1):
            layers = [nn.utils.rnn.pad_sequence([own.flip(0) if direction else own for own in words])]
            for layer in range(self.options.lstm.n_layers):
                layers.append(self._lstm(layers[-1], (direction, layer), {} if states is None else states))
            stacked = torch.stack(layers[1:])
            directions.append([stacked[:, 1 : len(sentence) + 1, i] for i, sentence in enumerate(sentences)])
        return [torch.cat([ahead, back.flip(1)], -1) for ahead, back in zip(*directions, strict=True)]
