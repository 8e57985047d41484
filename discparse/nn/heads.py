"""The heads that read the encoder's word vectors.

Words, units and anchors are flat lists that point at each other by index, so a batch is just several windows end to
end.
"""

import torch
from torch import Tensor, nn

from discparse.nn.shapes import (
    ANCHOR_KINDS,
    BEFORE,
    CONNECTIVE_TAGS,
    FLAGS,
    NEIGHBOURS,
    OUTSIDE_WINDOW,
    PAIR_TYPES,
    PARAGRAPH,
    Labels,
)

_DROPOUT = 0.15


def _layer(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.GELU(), nn.Dropout(_DROPOUT))


def _output(inputs: int, labels: tuple[str, ...]) -> nn.Linear:
    return nn.Linear(inputs, max(len(labels), 1))


class WordHead(nn.Module):
    """Tags connectives and sets each word's flags."""

    def __init__(self, encoder_width: int, width: int) -> None:
        super().__init__()
        self.opens = nn.Embedding(PARAGRAPH + 1, encoder_width)
        nn.init.normal_(self.opens.weight, std=0.1)
        self.hidden = _layer(2 * encoder_width, width)
        self.connectives = nn.Linear(width, len(CONNECTIVE_TAGS))
        self.flags = nn.Linear(width, len(FLAGS))
        with torch.no_grad():  # Start from how rare the labels are.
            self.connectives.bias[0] = 4.0
            self.flags.bias.fill_(-3.0)

    def forward(self, vectors: Tensor, opens: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        words = vectors + self.opens(opens)  # [words, encoder width]
        previous = torch.cat([words[:1], words[:-1]])
        hidden = self.hidden(torch.cat([words, previous], -1))
        return words, self.connectives(hidden), self.flags(hidden)


class UnitHead(nn.Module):
    """Gives each clause unit a vector, and judges whether an implicit relation's Arg2 begins with it."""

    def __init__(self, encoder_width: int, width: int, labels: Labels) -> None:
        super().__init__()
        self.unit = nn.Sequential(_layer(3 * encoder_width, width), nn.LayerNorm(width))
        self.sentence = nn.Sequential(_layer(encoder_width, width), nn.LayerNorm(width))
        self.context = _layer(7 * width, width)
        self.pairs = nn.Linear(width, 2 * len(PAIR_TYPES))
        self.rst_relations = _output(width, labels.rst_relations)

    def forward(self, words: Tensor, bounds: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """`bounds` [units, 5]: first and end word of the unit and of its sentence; the previous sentence's first."""
        first, end, sentence_first, sentence_end, previous_first = bounds.unbind(1)
        sums = torch.cat([torch.zeros_like(words[:1]), words.cumsum(0)])

        def mean(start: Tensor, stop: Tensor) -> Tensor:
            return (sums[stop] - sums[start]) / (stop - start).clamp(min=1).unsqueeze(1)

        units = self.unit(torch.cat([words[first], words[end - 1], mean(first, end)], -1))  # [units, width]
        here = self.sentence(mean(sentence_first, sentence_end))
        before = self.sentence(mean(previous_first, sentence_first))
        left, right = torch.cat([units[:1], units[:-1]]), torch.cat([units[1:], units[-1:]])
        context = self.context(torch.cat([units, left, right, units * left, here, before, here * before], -1))
        pairs = self.pairs(context).reshape(-1, 2, len(PAIR_TYPES))  # [units, BETWEEN or WITHIN, types]
        return units + context, pairs, self.rst_relations(context)


class ArgumentHead(nn.Module):
    """For each anchor, scores each nearby unit as Arg1, Arg2 or neither, and as an argument's first or last."""

    def __init__(self, encoder_width: int, width: int) -> None:
        super().__init__()
        inner = 2 * (width // 3)
        self.anchor = nn.Sequential(_layer(2 * encoder_width + width, width), nn.LayerNorm(width))
        self.kind = nn.Embedding(len(ANCHOR_KINDS), width)
        self.query = nn.Linear(width, 2 * inner)
        self.key = nn.Linear(width, 2 * inner)
        self.distance = nn.Embedding(OUTSIDE_WINDOW + 1, inner)
        self.position = nn.Parameter(0.5 * torch.randn(NEIGHBOURS, inner))
        self.dropout = nn.Dropout(_DROPOUT)
        self.lstm = nn.LSTM(inner, inner // 2, batch_first=True, bidirectional=True)
        self.scores = nn.Linear(2 * inner, 3 + 4)

    def forward(
        self, words: Tensor, units: Tensor, anchors: Tensor, neighbours: Tensor, distances: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """`anchors` [anchors, 3]: first word, last word, kind. `neighbours`, `distances` [anchors, NEIGHBOURS]."""
        first, last, kind = anchors.unbind(1)
        anchor = self.anchor(torch.cat([words[first], words[last], units[neighbours[:, BEFORE]]], -1)) + self.kind(kind)
        query, query_gate = self.query(anchor).unsqueeze(1).chunk(2, -1)  # [anchors, 1, inner]
        present = (distances != OUTSIDE_WINDOW).unsqueeze(-1)
        key, key_gate = (self.key(units)[neighbours] * present).chunk(2, -1)  # [anchors, NEIGHBOURS, inner]
        mixed = nn.functional.gelu(query + key + query_gate * key_gate + self.distance(distances) + self.position)
        mixed = self.dropout(mixed)
        scores = self.scores(torch.cat([mixed, self.lstm(mixed)[0]], -1))
        return anchor, scores[..., :3], scores[..., 3:]


class SenseHead(nn.Module):
    """The `joint` sense classifier, for explicit and implicit relations alike."""

    def __init__(self, width: int, labels: Labels) -> None:
        super().__init__()
        self.hidden = _layer(7 * width, width + width // 2)
        self.senses = _output(width + width // 2, labels.senses)
        self.pdtb3_senses = _output(width + width // 2, labels.pdtb3_senses)
        self.implied_connectives = _output(width + width // 2, labels.implied_connectives)

    def forward(
        self, anchor: Tensor, units: Tensor, neighbours: Tensor, members: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """`members` [anchors, 2, NEIGHBOURS] is 1 for the units of Arg1 and of Arg2."""
        nearby = units[neighbours]  # [anchors, NEIGHBOURS, width]
        mean1, mean2 = (members @ nearby / members.sum(-1, keepdim=True).clamp(min=1)).unbind(1)
        leading = members * (members.cumsum(-1) == 1)
        first1, first2 = (leading @ nearby).unbind(1)
        hidden = self.hidden(
            torch.cat([anchor, mean1, mean2, mean1 * mean2, (mean1 - mean2).abs(), first1, first2], -1)
        )
        return self.senses(hidden), self.pdtb3_senses(hidden), self.implied_connectives(hidden)
