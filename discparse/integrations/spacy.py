"""The spaCy component `discparse`, which spaCy finds through the package's entry point.

`doc._.discourse` is a `Parse` whose token indices are spaCy's.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import pairwise, tee
from typing import Any

import msgspec
from spacy.language import Language
from spacy.tokens import Doc

from discparse.document import Document, Relation, Span
from discparse.formats.layout import from_offsets
from discparse.pipeline.loading import load
from discparse.pipeline.result import Parse

_KEY = "discparse"
_DEFAULTS = {"model": "fast", "implicit": "joint", "convention": "gdtb", "senses": "conll", "min_confidence": 0.0}


class DiscourseComponent:
    def __init__(self, **choices: Any) -> None:
        self._parser = load(**choices)

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        docs, again = tee(docs)
        for doc, parse in zip(docs, self._parser.pipe(map(self._document, again)), strict=True):
            doc.user_data[_KEY] = msgspec.msgpack.encode(_on_all_tokens(parse, doc))  # Bytes survive `Doc.to_bytes`.
            yield doc

    def _document(self, doc: Doc) -> Document:
        """spaCy's tokens less its white space, in its sentences if it has any, and otherwise in ours."""
        offsets = [(token.idx, token.idx + len(token)) for token in doc if not token.is_space]
        if doc.has_annotation("SENT_START"):
            starts = [sentence.start_char for sentence in doc.sents]
        else:
            [own] = self._parser.tokenize([Document("document", doc.text)])
            starts = [own.tokens[first].start for first, _ in own.sentences]
        cuts = sorted({0, len(offsets), *(bisect_left(offsets, (start, 0)) for start in starts)})
        return from_offsets("document", doc.text, (offsets[first:end] for first, end in pairwise(cuts)))


def _on_all_tokens(parse: Parse, doc: Doc) -> Document:
    places = [token.i for token in doc if not token.is_space]
    cuts = sorted({0, len(doc), *(places[first] for first, _ in parse.sentences[1:] if places)})
    offsets = [(token.idx, token.idx + len(token)) for token in doc]
    whole = from_offsets(parse.id, doc.text, (offsets[first:end] for first, end in pairwise(cuts)))

    def moved(span: Span) -> Span:
        return replace(span, tokens=tuple(places[token] for token in span.tokens))

    def relation(r: Relation) -> Relation:
        return replace(r, arg1=moved(r.arg1), arg2=moved(r.arg2), connective=moved(r.connective))

    paragraphs = tuple(first and places[first] for first in parse.paragraphs if places)
    return replace(whole, paragraphs=paragraphs, relations=tuple(map(relation, parse.relations if places else ())))


def _stored(doc: Doc) -> Parse | None:
    return Parse.of(msgspec.msgpack.decode(doc.user_data[_KEY], type=Document)) if _KEY in doc.user_data else None


@Language.factory("discparse", default_config=_DEFAULTS, assigns=["doc._.discourse"])  # type: ignore[untyped-decorator]
def make_component(
    nlp: Language, name: str, model: str, implicit: str, convention: str, senses: str, min_confidence: float
) -> DiscourseComponent:
    return DiscourseComponent(
        model=model, implicit=implicit, convention=convention, senses=senses, min_confidence=min_confidence
    )


Doc.set_extension("discourse", getter=_stored, force=True)
