"""Senses for relations whose arguments are given."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from discparse.components.drafts import Draft
from discparse.components.extractor import Encoded, Extractor
from discparse.components.implicit import ArgumentPair
from discparse.components.units import Placed
from discparse.components.windows import Vocabulary, Windows
from discparse.document import Annotation, Document, Relation, Span
from discparse.errors import InputError


def _spans(annotation: Annotation) -> list[tuple[int, ...]]:
    """Only an Explicit relation's connective may be read. The sense-only task leaves the type empty."""
    connective = annotation.connective.tokens if annotation.type in ("Explicit", "") else ()
    arg1, arg2 = annotation.arg1.tokens, annotation.arg2.tokens
    return [arg1 or arg2 or (0,), arg2 or arg1 or (0,), connective]


def place_given(
    extractor: Extractor, source: Windows, annotations: Sequence[Annotation]
) -> Iterator[tuple[Encoded, list[int], list[Draft]]]:
    """Each window with the numbers and drafts of its relations. One that fits no usual window gets its own."""
    windows = list(source.cover()) if annotations else []
    ends = [int(window.tokens[-1]) for window in windows]
    spans = [_spans(annotation) for annotation in annotations]
    groups = defaultdict(list)
    for number, own in enumerate(spans):
        place = bisect_left(ends, max(max(span, default=0) for span in own))
        if windows[place].tokens[0] > min(min(span) for span in own if span):
            place = len(windows)
            windows.append(source.around(*own))
        groups[place].append(number)
    for place, numbers in groups.items():
        [encoded] = extractor.encode([(source, windows[place])])
        yield encoded, numbers, extractor.place(encoded, [Placed.of(encoded.window, *spans[n]) for n in numbers])


def label_given(extractor: Extractor, source: Windows, annotations: Sequence[Annotation]) -> list[Relation]:
    """A relation for each annotation, with its own spans. The confidence is the probability of the sense."""
    relations = {}
    for encoded, numbers, drafts in place_given(extractor, source, annotations):
        for number, finding in zip(numbers, extractor.label(encoded, drafts), strict=True):
            given = annotations[number]
            relations[number] = replace(
                finding.relation,
                arg1=given.arg1,
                arg2=given.arg2,
                connective=given.connective if finding.relation.type == "Explicit" else Span(),
                confidence=round(finding.chances[-1], 4),
            )
    return [relations[number] for number in range(len(annotations))]


def text_pair(extractor: Extractor, vocabulary: Vocabulary, document: Document, cut: int) -> ArgumentPair:
    """`document` holds both arguments, the first of which ends at the offset `cut`."""
    middle = sum(token.start < cut for token in document.tokens)
    source = Windows(replace(document, paragraphs=(0,)), vocabulary)
    arg1, arg2 = (document.span(source.trimmed(part)) for part in (range(middle), range(middle, len(document.tokens))))
    if not (arg1 and arg2):
        raise InputError("each argument needs at least one word")
    [(encoded, _, [draft])] = place_given(extractor, source, [Annotation(document.id, "Implicit", (), arg1, arg2)])
    return extractor.pair(encoded, draft)
