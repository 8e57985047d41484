"""CGNN and deep bi-attention as classifiers of implicit senses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import torch

from discparse.components.implicit import ArgumentPair
from discparse.components.lexicon import RESERVED, Featurizer, Lexicon
from discparse.nn.biattention import DeepBiAttention
from discparse.nn.cgnn import Cgnn
from discparse.nn.layers import Side
from discparse.nn.pair_shapes import CgnnShape, PairShape, PairSizes
from discparse.nn.shapes import Array

# From each argument's words to its layers [layers, words, width].
Contextual = Callable[[Sequence[Sequence[str]]], list[Array]]


@dataclass(frozen=True, kw_only=True)
class ContextSource:
    """What fills the contextual slot. The `checksum` tells a parser's encoder from every other."""

    kind: Literal["parser", "elmo", "transformer"]
    name: str
    checksum: str = ""
    layers: int = 0
    width: int = 0


@dataclass(frozen=True, kw_only=True)
class PairModel:
    """All that describes a classifier, apart from its weights."""

    shape: PairShape
    labels: tuple[str, ...]
    connectives: tuple[str, ...] = ()
    context: ContextSource | None = None
    lexicon: Lexicon

    def network(self) -> Cgnn | DeepBiAttention:
        sizes = PairSizes(
            words=RESERVED + len(self.lexicon.words),
            tags=RESERVED + len(self.lexicon.tags),
            subwords=RESERVED + len(self.lexicon.subwords),
            labels=len(self.labels),
            connectives=len(self.connectives),
            context_layers=self.context.layers if self.context else 0,
            context_width=self.context.width if self.context else 0,
        )
        return Cgnn(self.shape, sizes) if isinstance(self.shape, CgnnShape) else DeepBiAttention(self.shape, sizes)


def with_context(pairs: Sequence[ArgumentPair], contextual: Contextual) -> list[ArgumentPair]:
    """The same pairs, with other layers than the parser's."""
    layers = iter(contextual([argument.words for pair in pairs for argument in (pair.arg1, pair.arg2)]))
    return [
        replace(pair, arg1=replace(pair.arg1, layers=next(layers)), arg2=replace(pair.arg2, layers=next(layers)))
        for pair in pairs
    ]


class PairClassifier:
    """Without `contextual`, the arguments' own layers fill the contextual slot."""

    def __init__(self, model: PairModel, contextual: Contextual | None = None) -> None:
        self.model, self.senses, self.needs_tags = model, model.labels, isinstance(model.shape, CgnnShape)
        self.network = model.network().eval()
        self._featurizer, self._contextual = Featurizer(model.lexicon, model.shape.length), contextual

    def sides(self, pairs: Sequence[ArgumentPair]) -> list[Side]:
        pairs = with_context(pairs, self._contextual) if self._contextual else pairs
        device, context = self.network.words.weight.device, self.model.context is not None
        columns = [pair.arg1 for pair in pairs], [pair.arg2 for pair in pairs]
        return [self._featurizer.side(arguments, context=context).to(device) for arguments in columns]

    @torch.inference_mode()
    def classify(self, pairs: Sequence[ArgumentPair]) -> Array:
        chances: Array = self.network(*self.sides(pairs))[0].softmax(-1).cpu().numpy()
        return chances
