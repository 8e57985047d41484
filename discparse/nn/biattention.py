"""The deep enhanced representation of Bai and Zhao (2018): word, sentence and pair level, as in their section 3.

As in the authors' code, attention scores are divided by the square root of the width. Departing from that code, padding
is masked in every convolution, softmax and pooling, so it never changes a prediction.
"""

import torch
from torch import Tensor, nn

from discparse.nn.layers import Convolution, Convolutions, Highway, Side, top_pool
from discparse.nn.pair_shapes import BiAttentionShape, PairSizes


class SubwordEncoder(nn.Module):
    """Equation 2: convolutions and max pooling over a word's subwords, then a highway."""

    def __init__(self, subwords: int, width: int, sizes: tuple[int, ...]) -> None:
        super().__init__()
        self.embedding = nn.Embedding(subwords, width, padding_idx=0)
        self.convolutions = Convolutions(width, width, sizes)
        self.highway = Highway(width * len(sizes))

    def forward(self, side: Side) -> Tensor:
        mask = side.subwords > 0
        distinct = self.highway(top_pool(self.convolutions(self.embedding(side.subwords), mask), mask))
        return nn.functional.embedding(side.spellings, distinct)


class ContextMix(nn.Module):
    """Equation 3: a learnt weighted mean of the contextual layers, reduced in width."""

    def __init__(self, layers: int, inputs: int, outputs: int) -> None:
        super().__init__()
        self.weights, self.gamma = nn.Parameter(torch.zeros(layers)), nn.Parameter(torch.ones(()))
        self.reduce = nn.Linear(inputs, outputs)

    def forward(self, side: Side) -> Tensor:
        mixed = self.gamma * (side.context[side.mask].float() * self.weights.softmax(0)[:, None]).sum(1)
        reduced: Tensor = self.reduce(mixed)
        return reduced.new_zeros(*side.mask.shape, reduced.shape[-1]).index_put((side.mask,), reduced)


class GluBlock(nn.Module):
    """Figure 3: a convolution gives `[A B]`, and the block `A * sigmoid(B)`."""

    def __init__(self, width: int, size: int) -> None:
        super().__init__()
        self.convolution = Convolution(width, 2 * width, size, centred=True)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        return nn.functional.glu(self.convolution(inputs, mask))


class GruBlock(nn.Module):
    """Equation 4: a biGRU, projected back to the input's width."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.ahead, self.back = (nn.GRU(width, width, batch_first=True) for _ in range(2))
        self.project = nn.Linear(2 * width, width)

    def forward(self, inputs: Tensor, mask: Tensor) -> Tensor:
        places = mask.sum(1, keepdim=True) - 1 - torch.arange(mask.shape[1], device=mask.device)
        mirror = places.clamp(min=0).unsqueeze(-1).expand_as(inputs)
        back = self.back(inputs.gather(1, mirror))[0].gather(1, mirror)
        outputs: Tensor = self.project(torch.cat([self.ahead(inputs)[0], back], -1))
        return outputs


class BiAttention(nn.Module):
    """Section 3.4: `M = FFN(v1) v2' / sqrt(width)`, with a softmax over its rows and one over its columns."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.ffn = nn.Linear(width, width)

    def forward(self, first: Tensor, second: Tensor, mask1: Tensor, mask2: Tensor) -> tuple[Tensor, Tensor]:
        """How each word of Arg1 attends to Arg2 [pairs, words1, words2], and each of Arg2 to Arg1."""
        scores = self.ffn(first) @ second.mT / first.shape[-1] ** 0.5
        on_second = scores.masked_fill(~mask2.unsqueeze(1), -torch.inf).softmax(-1)
        return on_second, scores.mT.masked_fill(~mask1.unsqueeze(1), -torch.inf).softmax(-1)


class DeepBiAttention(nn.Module):
    def __init__(self, shape: BiAttentionShape, sizes: PairSizes) -> None:
        super().__init__()
        self.shape = shape
        self.words = nn.Embedding(sizes.words, shape.word_width, padding_idx=0).requires_grad_(False)
        self.enhancements, width = nn.ModuleDict(), shape.word_width
        if shape.subwords != "none":
            self.enhancements["subwords"] = SubwordEncoder(sizes.subwords, shape.subword_width, shape.subword_sizes)
            width += shape.subword_width * len(shape.subword_sizes)
        if shape.context:
            self.enhancements["context"] = ContextMix(sizes.context_layers, sizes.context_width, shape.context_width)
            width += shape.context_width
        self.positions = nn.Parameter(0.1 * torch.randn(shape.length, width)) if shape.positions else None
        count = shape.blocks * (1 if shape.shared_blocks else 2)  # Arg1's stack, then Arg2's.
        self.blocks = nn.ModuleList(
            GruBlock(width) if shape.block == "gru" else GluBlock(width, shape.size) for _ in range(count)
        )
        self.attention = BiAttention(width) if shape.attention else None
        pair_width = 4 * width * (shape.blocks if shape.every_layer else 1)
        self.classifier = nn.Linear(pair_width, sizes.labels)
        self.connectives = nn.Linear(pair_width, sizes.connectives) if sizes.connectives else None

    def _layers(self, side: Side, stack: int) -> list[Tensor]:
        """The outputs [pairs, words, width] that reach the pair level."""
        shape = self.shape
        states = torch.cat([self.words(side.words), *(part(side) for part in self.enhancements.values())], -1)
        if self.positions is not None:
            states = states + self.positions[: states.shape[1]]
        layers = [nn.functional.dropout(states, shape.embedding_dropout, self.training)]
        for block in self.blocks[stack * shape.blocks : (stack + 1) * shape.blocks]:
            outputs = block(nn.functional.dropout(layers[-1], shape.block_dropout, self.training), side.mask)
            layers.append(outputs + layers[-1] if shape.block_residual else outputs)
        return layers[1:] if shape.every_layer else layers[-1:]

    def _paired_layers(self, arg1: Side, arg2: Side) -> list[tuple[Tensor, Tensor]]:
        return list(zip(self._layers(arg1, 0), self._layers(arg2, int(not self.shape.shared_blocks)), strict=True))

    def attention_maps(self, arg1: Side, arg2: Side) -> list[tuple[Tensor, Tensor]]:
        if self.attention is None:
            return []
        return [self.attention(*layer, arg1.mask, arg2.mask) for layer in self._paired_layers(arg1, arg2)]

    def forward(self, arg1: Side, arg2: Side) -> tuple[Tensor, Tensor | None]:
        """The labels' scores and, in training, the connectives'."""
        pooled = []
        for first, second in self._paired_layers(arg1, arg2):
            if self.attention is None:
                pooled += [top_pool(first, arg1.mask, 2), top_pool(second, arg2.mask, 2)]
            else:
                on_second, on_first = self.attention(first, second, arg1.mask, arg2.mask)
                pooled += [top_pool(on_first @ first, arg2.mask, 2), top_pool(on_second @ second, arg1.mask, 2)]
        pair = nn.functional.dropout(torch.cat(pooled, -1), self.shape.classifier_dropout, self.training)  # Equation 5.
        return self.classifier(pair), self.connectives(pair) if self.connectives and self.training else None
