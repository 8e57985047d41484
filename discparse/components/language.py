"""Notice text that is plainly not English."""

import re

from discparse.document import Document

# Frequent in any English prose, and rare in its neighbours.
_COMMON = frozenset(
    "the of and to that it with for you this have are be at by from they we he she not but his her their or which had "  # noqa: SIM905
    "were what there when if my your our would been can i is".split()
)
_WORD = re.compile(r"[^\W\d_]{1,20}")
_SAMPLE = 20_000


def english_warning(document: Document) -> str:
    """Empty unless the text is plainly in another language."""
    middle = max(len(document.text) - _SAMPLE, 0) // 2
    words = _WORD.findall(document.text[middle : middle + _SAMPLE].lower())
    letters = "".join(words)
    other_script = len(letters) >= 20 and sum(letter > "\u024f" for letter in letters[:2000]) > len(letters[:2000]) / 2
    if other_script or (len(words) >= 25 and sum(word in _COMMON for word in words) < 0.05 * len(words)):
        return f"{document.id}: does not look like English, the only language that discparse knows"
    return ""
