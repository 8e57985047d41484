"""The exchangeable classifier of implicit senses."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from discparse.nn.shapes import Array

__all__ = ["Argument", "ArgumentPair", "ImplicitClassifier"]


@dataclass(frozen=True)
class Argument:
    """`tags` may be empty unless the classifier needs them. `layers` [3, words, width] are the encoder's."""

    words: Sequence[str]
    tags: Sequence[str]
    layers: Array


@dataclass(frozen=True)
class ArgumentPair:
    """`joint` holds the probabilities that the parser's own head gives to its senses."""

    arg1: Argument
    arg2: Argument
    joint: Array


class ImplicitClassifier(Protocol):
    @property
    def senses(self) -> Sequence[str]: ...

    @property
    def needs_tags(self) -> bool: ...

    def classify(self, pairs: Sequence[ArgumentPair]) -> Array:
        """Probabilities [pairs, senses]. Several threads may call this at once."""


@dataclass(frozen=True)
class Joint:
    """The head that was trained with the encoder, and has already run."""

    senses: Sequence[str]
    needs_tags: bool = False

    def classify(self, pairs: Sequence[ArgumentPair]) -> Array:
        return np.stack([pair.joint for pair in pairs])
