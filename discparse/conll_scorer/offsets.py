"""Restate spans in characters, so that files with different tokens can be scored against each other."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from discparse.document import Annotation, Span
from discparse.errors import InputError


def _merged(span: Span) -> list[list[int]]:
    """Pieces that are at most a space apart become one."""
    merged: list[list[int]] = []
    for start, end in sorted(span.ranges):
        if merged and start <= merged[-1][1] + 1:
            merged[-1][1] = max(end, merged[-1][1])
        else:
            merged.append([start, end])
    return merged


def _word_starts(span: Span) -> tuple[int, ...]:
    places = [place for start, end in span.ranges for place in range(start, min(end, start + len(span.text)) + 1)]
    starts = tuple(places[word.start()] for word in re.finditer(r"\S+", span.text) if word.start() < len(places))
    return starts or tuple(start for start, _ in span.ranges)


def by_characters(relations: Sequence[Annotation], name: object, *, each: bool) -> list[Annotation]:
    """Arguments become their pieces' edges, which is enough to tell them equal, or with `each` every character."""

    def argument(span: Span) -> Span:
        if span.tokens and not span.ranges:
            raise InputError(f"{name}: a span has no CharacterSpanList; score these files without --offsets")
        pieces = _merged(span)
        if each and sum(end - start for start, end in pieces) > 1_000_000:
            raise InputError(f"{name}: an argument has over a million characters; check its CharacterSpanList")
        places = (range(start, end) for start, end in pieces) if each else pieces
        return replace(span, tokens=tuple(chain.from_iterable(places)))

    def connective(span: Span) -> Span:
        return Span(_word_starts(span), span.ranges, " ".join(span.text.split()))

    return [
        replace(r, arg1=argument(r.arg1), arg2=argument(r.arg2), connective=connective(r.connective)) for r in relations
    ]
