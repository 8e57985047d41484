"""PDTB-2's 100 connectives, and which words of a longer connective are its head."""

from functools import lru_cache


def _phrases(text: str) -> frozenset[str]:
    return frozenset(" ".join(phrase.split()) for phrase in text.split(","))


HEADS = _phrases(
    """accordingly, additionally, after, afterward, also, alternatively, although, and, as, as a result,
    as an alternative, as if, as long as, as soon as, as though, as well, because, before, before and after, besides,
    but, by comparison, by contrast, by then, consequently, conversely, earlier, either or, else, except, finally, for,
    for example, for instance, further, furthermore, hence, however, if, if and when, if then, in addition, in contrast,
    in fact, in other words, in particular, in short, in sum, in the end, in turn, indeed, insofar as, instead, later,
    lest, likewise, meantime, meanwhile, moreover, much as, neither nor, nevertheless, next, nonetheless, nor, now that,
    on the contrary, on the one hand on the other hand, on the other hand, once, or, otherwise, overall, plus,
    previously, rather, regardless, separately, similarly, simultaneously, since, so, so that, specifically, still,
    then, thereafter, thereby, therefore, though, thus, till, ultimately, unless, until, when, when and if, whereas,
    while, yet"""
)
# PDTB-3 connectives that contain one of HEADS without being a modified form of it.
_OWN_HEADS = _phrases(
    """as a result of, as an example, as badly as, as far as, as long, as well as, because of, before hand, both and,
    but also, but rather, but then, even so, if and only if, instead of, on one hand on the other hand, or else,
    or rather, rather than, regardless of, so as, soon as, such as, then again"""
)
_OWN_OPENINGS = ("whether", "not only", "not just", "not simply")
_LONGEST = max(head.count(" ") + 1 for head in HEADS)


@lru_cache(maxsize=4096)
def head_of(connective: str) -> tuple[str | None, tuple[int, ...]]:
    """The connective's head among HEADS, if it has one, and the positions of the words that must be found."""
    words = ["afterward" if word == "afterwards" else word for word in connective.lower().split(" ")]
    phrase = " ".join(words)
    if phrase == "in stark contrast":
        return "in contrast", (0, 2)
    if phrase not in _OWN_HEADS and not phrase.startswith(_OWN_OPENINGS):
        for end in range(len(words), 0, -1):
            for start in range(max(end - _LONGEST, 0), end):
                if (head := " ".join(words[start:end])) in HEADS:
                    return head, tuple(range(start, end))
    return None, tuple(range(len(words)))
