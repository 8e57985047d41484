"""The dimensions and switches of CGNN and deep bi-attention, without torch. The defaults are the papers'."""

from dataclasses import dataclass
from typing import Annotated, Literal

import msgspec

Size = Annotated[int, msgspec.Meta(ge=1)]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Widths = Annotated[tuple[Size, ...], msgspec.Meta(min_length=1)]


class CgnnShape(msgspec.Struct, frozen=True, kw_only=True, tag="cgnn", forbid_unknown_fields=True):
    length: Size = 80
    word_width: Size = 300
    tag_width: Size = 50
    filters: Size = 1024
    sizes: Widths = (2, 2, 2)
    transform: Literal["cgnn", "none", "mlp", "lstm", "highway"] = "cgnn"
    tune_vectors: bool = True
    embedding_dropout: Share = 0.2
    classifier_dropout: Share = 0.0


class BiAttentionShape(msgspec.Struct, frozen=True, kw_only=True, tag="biattention", forbid_unknown_fields=True):
    length: Size = 100
    word_width: Size = 300
    subwords: Literal["bpe", "characters", "none"] = "bpe"
    merges: Size = 1000
    subword_width: Size = 50
    subword_sizes: Widths = (2, 3)
    context: bool = True
    context_width: Size = 300
    positions: bool = False
    block: Literal["convolution", "gru"] = "convolution"
    blocks: Size = 4
    size: Size = 5
    shared_blocks: bool = False
    block_residual: bool = True  # The paper's Res 1.
    every_layer: bool = True  # The paper's Res 2.
    attention: bool = True
    connectives: bool = True
    embedding_dropout: Share = 0.4
    block_dropout: Share = 0.4
    classifier_dropout: Share = 0.3


PairShape = CgnnShape | BiAttentionShape


@dataclass(frozen=True, kw_only=True)
class PairSizes:
    """The dimensions that come from the data."""

    words: int
    tags: int
    subwords: int
    labels: int
    connectives: int = 0
    context_layers: int = 0
    context_width: int = 0
