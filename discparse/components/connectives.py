"""Read connectives, split ones too, off the words' tags."""

from collections.abc import Collection

import numpy as np

from discparse.components.units import Anchor
from discparse.components.windows import Window
from discparse.nn.shapes import BEGIN, EXPLICIT, INSIDE, OUTSIDE, RESUME, Array


def find_connectives(
    window: Window, tags: Array, threshold: float, split_connectives: Collection[tuple[str, str]]
) -> dict[Anchor, float]:
    """The connectives that begin in the window's core, with their probabilities. `tags` is [words, CONNECTIVE_TAGS]."""
    chances = 1 - tags[:, OUTSIDE]
    best = tags[:, BEGIN:].argmax(1) + BEGIN
    parts: list[list[int]] = []
    for word in np.flatnonzero(chances > threshold).tolist():
        if best[word] == INSIDE and parts and parts[-1][-1] == word - 1 and not window.opens[word]:
            parts[-1].append(word)
        elif window.content[word]:
            parts.append([word])

    def spelling(words: list[int]) -> str:
        return " ".join(window.words[word].lower() for word in words)

    connectives: list[list[int]] = []
    for part in parts:
        if best[part[0]] == RESUME:
            near = (c for c in reversed(connectives) if window.sentences[part[0]] - window.sentences[c[0]] <= 1)
            opener = next((c for c in near if (spelling(c), spelling(part)) in split_connectives), None)
            if opener is not None:
                opener += part
                continue
        if tags[part[0], BEGIN] > threshold / 2:
            connectives.append(part)
    return {
        Anchor(EXPLICIT, tuple(words)): float(chances[words].mean()) for words in connectives if words[0] >= window.core
    }
