"""The Stanza processor `discourse`. Importing this module registers it.

It puts a `Parse` in `doc.discourse`, whose token indices count the document's words. The pipeline's options
`discourse_model`, `discourse_convention` and so on are the arguments of `discparse.load`.
"""

import inspect
from typing import Any, ClassVar

import stanza
from stanza.pipeline.processor import Processor, register_processor
from stanza.pipeline.registry import NAME_TO_PROCESSOR_CLASS

from discparse.components.stanza_pipeline import shipped_pipeline
from discparse.document import Document
from discparse.formats.layout import from_offsets, from_words
from discparse.pipeline.loading import load

__all__ = ["pipeline"]


def _offsets(token: Any) -> list[tuple[int, int]]:
    """Words that do not spell their token each get the whole of it."""
    if any(word.start_char is None for word in token.words):
        return [(token.start_char, token.end_char)] * len(token.words)
    return [(word.start_char, word.end_char) for word in token.words]


def _document(doc: Any) -> Document:
    tokens = [token for sentence in doc.sentences for token in sentence.tokens]
    if isinstance(doc.text, str) and all(token.start_char is not None for token in tokens):
        sentences = ([span for token in sentence.tokens for span in _offsets(token)] for sentence in doc.sentences)
        return from_offsets("document", doc.text, filter(None, sentences))
    return from_words("document", ([word.text for word in sentence.words] for sentence in doc.sentences))


class DiscourseProcessor(Processor):  # type: ignore[misc]
    _requires: ClassVar[set[str]] = {"tokenize"}
    _provides: ClassVar[set[str]] = {"discourse"}

    def __init__(self, config: dict[str, Any], pipeline: Any, device: Any) -> None:
        self._parser = load(**{name: config[name] for name in inspect.signature(load).parameters if name in config})

    def process(self, doc: Any) -> Any:
        return self.bulk_process([doc])[0]

    def bulk_process(self, docs: list[Any]) -> list[Any]:
        for doc, parse in zip(docs, self._parser.pipe(map(_document, docs)), strict=True):
            doc.discourse = parse
        return docs


def pipeline(processors: str = "tokenize,discourse", **options: Any) -> Any:
    """A `stanza.Pipeline` on the Stanza models that ship with discparse, which needs no download."""
    return shipped_pipeline(processors, **options)


if "discourse" not in NAME_TO_PROCESSOR_CLASS:  # Registered twice, it would run twice.
    register_processor("discourse")(DiscourseProcessor)
    stanza.Document.add_property("discourse", default=None, setter=lambda doc, parse: setattr(doc, "_discourse", parse))
