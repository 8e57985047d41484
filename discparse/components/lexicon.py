"""Turn arguments into the tensors of CGNN and deep bi-attention."""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import torch
from subword_nmt.apply_bpe import BPE
from torch import Tensor

from discparse.components.implicit import Argument
from discparse.nn.layers import Side

RESERVED = 2  # Padding, and anything unknown.
_LONGEST_WORD = 30


@dataclass(frozen=True, kw_only=True)
class Lexicon:
    """`merges` is subword-nmt's file of BPE operations. Without it, the subwords are characters."""

    words: tuple[str, ...]
    tags: tuple[str, ...] = ()
    subwords: tuple[str, ...] = ()
    merges: str = ""


def _numbered(names: Sequence[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(names, RESERVED)}


def _padded(rows: Sequence[Sequence[int]]) -> Tensor:
    width = max(map(len, rows))
    return torch.tensor([[*row, *[0] * (width - len(row))] for row in rows], dtype=torch.int64)


class Featurizer:
    """Arguments are cut to `length` words."""

    def __init__(self, lexicon: Lexicon, length: int) -> None:
        self._length = length
        self._words, self._tags, self._subwords = map(_numbered, (lexicon.words, lexicon.tags, lexicon.subwords))
        self._bpe = BPE(io.StringIO(lexicon.merges)) if lexicon.merges else None
        self._spelling = lru_cache(maxsize=50_000)(self._subword_numbers)

    def split(self, word: str) -> list[str]:
        word = "_".join(word[:_LONGEST_WORD].lower().split()) or "_"
        return list(self._bpe.segment_tokens([word]) if self._bpe else word)

    def _subword_numbers(self, word: str) -> list[int]:
        return [self._subwords.get(part, 1) for part in self.split(word)] if self._subwords else [1]

    def side(self, arguments: Sequence[Argument], *, context: bool) -> Side:
        texts = [argument.words[: self._length] for argument in arguments]
        words = _padded([[self._words.get(w) or self._words.get(w.lower(), 1) for w in text] for text in texts])
        distinct = {word: row for row, word in enumerate(dict.fromkeys(word for text in texts for word in text))}
        layers = np.zeros((*words.shape, *(arguments[0].layers.shape[::2] if context else (0, 0))), np.float16)
        for row, argument in enumerate(arguments if context else ()):
            layers[row, : len(argument.words)] = argument.layers[:, : self._length].swapaxes(0, 1)
        return Side(
            mask=words > 0,
            words=words,
            tags=_padded([[self._tags.get(tag, 1) for tag in argument.tags[: self._length]] for argument in arguments]),
            spellings=_padded([[distinct[word] for word in text] for text in texts]),
            subwords=_padded([self._spelling(word) for word in distinct]),
            context=torch.from_numpy(layers),
        )
