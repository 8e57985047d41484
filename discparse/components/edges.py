"""Trim punctuation from the edges of arguments, as the shared task's data does."""

from collections.abc import Sequence

from discparse.document import runs

_PUNCTUATION = ".,;:!?…\"'`“”‘’«»-–—()[]{}•■□"
_PARTNER = {"(": ")", "[": "]", "{": "}"}


def is_punctuation(word: str) -> bool:
    return not word.strip(_PUNCTUATION)


def trim(positions: Sequence[int], spellings: Sequence[str]) -> list[int]:
    """Trim each unbroken piece of `positions`. `spellings` have a leading space where the text has one.

    A possessive apostrophe stays, and so does a bracket whose partner is inside the piece.
    """
    kept: list[int] = []
    for run in runs(positions):
        first, last = run[0], run[-1]
        while first <= last and is_punctuation(spellings[first].lstrip()):
            first += 1
        while first <= last and is_punctuation(spellings[last].lstrip()):
            last -= 1
        if first <= last:
            first, last = _close_brackets(first, last, spellings)
            kept += range(max(first, kept[-1] + 1) if kept else first, last + 1 + _is_possessive(last + 1, spellings))
    return kept


def _close_brackets(first: int, last: int, spellings: Sequence[str]) -> tuple[int, int]:
    awaited: list[str] = []
    for position in range(first, last + 1):
        word = spellings[position].lstrip()
        if word in _PARTNER:
            awaited.append(_PARTNER[word])
        elif awaited and word == awaited[-1]:
            awaited.pop()
        elif word in _PARTNER.values():
            opener = next(key for key, value in _PARTNER.items() if value == word)
            first = _reach(first, -1, opener, spellings)
    for closer in reversed(awaited):
        last = _reach(last, 1, closer, spellings)
    return first, last


def _reach(edge: int, step: int, bracket: str, spellings: Sequence[str]) -> int:
    """Move an edge outwards to `bracket`, if only punctuation lies between."""
    position = edge + step
    while 0 <= position < len(spellings) and is_punctuation(word := spellings[position].lstrip()):
        if word == bracket:
            return position
        position += step
    return edge


def _is_possessive(position: int, spellings: Sequence[str]) -> bool:
    """An apostrophe that follows an s at once, with no single quote opened shortly before."""
    return (
        position < len(spellings)
        and spellings[position] == "'"
        and spellings[position - 1].endswith("s")
        and not any(word in (" '", " `") for word in spellings[max(position - 60, 0) : position])
    )
