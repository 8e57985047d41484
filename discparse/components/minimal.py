"""Cut an argument down to the clauses that its relation needs, as the PDTB's annotators are told to."""

from collections.abc import Collection

import numpy as np

from discparse.components.reader import Reading
from discparse.nn.shapes import ATTRIBUTION, CONJUNCT, SHARED

COORDINATORS = frozenset({"and", "but", "or", "nor", "yet"})
_OPENERS = COORDINATORS | {"so", "now", "well", "oh", "okay", "ok"}
# "So many ..." and "Now that ..." belong to their clause.
_BOUND_TO_NEXT = frozenset({"that", "many", "much", "far", "long", "few", "little"})
_SUBJECTS = frozenset({"i", "you", "he", "she", "it", "we", "they"})
_BRACKETS = {")": "(", "]": "["}


class Trimmer:
    """Each method takes an argument's words, and returns them all when nothing else would be left."""

    def __init__(self, reading: Reading) -> None:
        self._window, self._units = reading.window, reading.units
        self._lower = [word.lower() for word in reading.window.words]
        self._shared, self._conjunct = (reading.flags[:, flag] > 0.5 for flag in (SHARED, CONJUNCT))
        units = reading.units
        shares = np.add.reduceat(reading.flags[:, ATTRIBUTION], units.firsts) / (units.ends - units.firsts)
        self._attribution = (shares > 0.5)[units.of_word]

    def content(self, words: list[int]) -> list[int]:
        return [word for word in words if self._window.content[word]]

    def without(self, words: list[int], dropped: Collection[int]) -> list[int]:
        kept = [word for word in words if word not in dropped]
        return kept if self.content(kept) else words

    def without_attribution(self, words: list[int], *, keep_opening: bool = False) -> list[int]:
        """Drop "she said that" and ", officials say" at the edges. In the middle, saying is part of what is told."""
        content = self.content(words)
        said = [word for word in content if not self._attribution[word]]
        if not said:
            return words
        first = words[0] if keep_opening else said[0]
        reported = first and not keep_opening and self._attribution[first - 1]
        if reported and self._lower[first] == "that" and len(said) > 3:
            first += 1
        return [word for word in words if first <= word <= said[-1]]

    def without_openers(self, words: list[int], connectives: Collection[int] = ()) -> list[int]:
        """Drop the opening "And", "So", "Well" and the like, and any opening words among `connectives`."""
        dropped = set()
        for word in self.content(words)[:-1]:
            opener = self._lower[word] in _OPENERS and self._lower[word + 1] not in _BOUND_TO_NEXT
            if not opener and word not in connectives:
                break
            dropped.add(word)
        return self.without(words, dropped)

    def without_asides(self, words: list[int]) -> list[int]:
        """Drop the brackets that close an argument with a citation, a figure's number or "(Laughter)"."""
        while content := self.content(words):
            closer = next((w for w in range(content[-1] + 1, len(self._lower)) if self._lower[w] != "."), None)
            opener = self._opener(closer, words[0]) if closer is not None else None
            if opener is None or content[0] > opener:
                break
            inside = [word for word in content if word > opener]
            numbered = any(character.isdigit() for word in inside for character in self._lower[word])
            if not numbered and self._window.sentences[inside[0]] == self._window.sentences[content[-len(inside) - 1]]:
                break
            words = [word for word in words if word < opener]
        return words

    def _opener(self, closer: int, limit: int) -> int | None:
        bracket = _BRACKETS.get(self._lower[closer])
        return next((word for word in range(closer - 1, limit - 1, -1) if self._lower[word] == bracket), None)

    def is_later_conjunct(self, words: list[int]) -> bool:
        """Is this a verb phrase that takes its subject from an earlier one?"""
        content = self.content(words)
        opening = [word for word in content if self._units.of_word[word] == self._units.of_word[content[0]]]
        verb = next((word for word in opening[:6] if self._conjunct[word]), None)
        return verb is not None and _SUBJECTS.isdisjoint(self._lower[opening[0] : verb + 1])

    def without_shared(self, words: list[int]) -> list[int]:
        """Drop the subject and auxiliaries that a verb phrase shares with a later one, and what precedes them."""
        shared = [word for word in words if self._shared[word]]
        unbroken = next((word for word in shared if word + 1 not in shared), None)
        return words if unbroken is None else self.without(words, range(unbroken + 1))
