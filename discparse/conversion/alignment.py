"""Find a treebank's words in the raw text that a corpus's offsets count in."""

from collections.abc import Sequence

from discparse.formats.layout import HEADER

_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]", "\\/": "/", "\\*": "*"}
_QUOTES = str.maketrans(dict.fromkeys("`‘’", "'") | dict.fromkeys("“”", '"'))
_REACH = 2000
_WITNESSES = 3


def _spellings(word: str) -> list[str]:
    written = "".join(word.split()).translate(_QUOTES)
    plain = written
    for escape, character in _ESCAPES.items():
        plain = plain.replace(escape, character)
    return [written, plain, plain.replace("''", '"')]


def align_words(words: Sequence[str], text: str) -> list[tuple[int, int]]:
    """Each word's offsets. One that the text lacks, such as the stop that a treebank adds after "U.S.", is empty."""
    header = HEADER.match(text)
    places = [place for place in range(header.end() if header else 0, len(text)) if not text[place].isspace()]
    stream = "".join(text[place] for place in places).translate(_QUOTES)
    spellings = list(map(_spellings, words))
    offsets, position, end = [], 0, 0
    for number, own in enumerate(spellings):
        following = [other[-1] for other in spellings[number + 1 : number + 1 + _WITNESSES]]
        if not stream.startswith(tuple(own), position) and not (
            following and stream.startswith("".join(following), position)
        ):
            position = max(position, stream.find("".join([own[-1], *following]), position, position + _REACH))
        length = next((len(spelling) for spelling in own if stream.startswith(spelling, position)), 0)
        start, end = (places[position], places[position + length - 1] + 1) if length else (end, end)
        offsets.append((start, end))
        position += length
    return offsets
