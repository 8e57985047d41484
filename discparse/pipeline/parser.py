"""The parser: text in, documents with relations out."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import TypeVar

from discparse.components.extractor import Encoded, Extractor
from discparse.components.implicit import ArgumentPair
from discparse.components.language import english_warning
from discparse.components.stanza_pipeline import StanzaModels
from discparse.components.threads import batched, ordered_map
from discparse.components.tokenizer import tokenize
from discparse.components.windows import Vocabulary, Window, Windows
from discparse.document import Annotation, Document, Relation
from discparse.errors import DiscparseWarning, InputError
from discparse.formats.layout import from_words
from discparse.formats.sources import check_size
from discparse.pipeline.given import label_given, text_pair
from discparse.pipeline.model import ModelConfig
from discparse.pipeline.options import Options
from discparse.pipeline.result import Parse

__all__ = ["Parser"]

_Out = TypeVar("_Out")
_GROUP_CHARACTERS = 100_000


def _groups(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Short documents go through the stages together, so that every thread has work."""
    group, size = [], 0
    for document in documents:
        group.append(document)
        size += len(document.text) + 100
        if size >= _GROUP_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group


@dataclass(frozen=True, repr=False)
class Parser:
    """Made by `discparse.load`. Offers `parser(text)`, `pipe`, `parse_tokens` and `classify`; the rest is internal."""

    config: ModelConfig
    options: Options
    stanza: StanzaModels
    vocabulary: Vocabulary
    extractor: Extractor
    threads: int

    def __call__(self, text: str | Document, id: str = "document") -> Parse:
        """Parse one text. A `Document` keeps its own id, and its tokens if it has any."""
        return next(self.pipe([Document(id, text) if isinstance(text, str) else text]))

    def pipe(self, texts: Iterable[str | Document]) -> Iterator[Parse]:
        """Parse a stream of texts, in order. Plain strings get the ids "1", "2" and so on."""
        if isinstance(texts, str):
            raise InputError("pipe() takes several texts; for one, call the parser itself")
        for group in _groups(self.accept(text, str(number)) for number, text in enumerate(texts, 1)):
            yield from self.relate(self.add_syntax(self.tokenize(group)))

    def parse_tokens(self, sentences: Iterable[Sequence[str]], id: str = "document") -> Parse:
        """Parse sentences of words. An empty sentence marks a paragraph break."""
        return self(from_words(id, sentences))

    def classify(self, arg1: str, arg2: str) -> dict[str, float]:
        """The probability of each sense for an implicit relation between two texts, highest first."""
        [chances] = self.extractor.implicit.classify([self.pair(arg1, arg2)])
        return {self.extractor.implicit.senses[n]: float(chances[n]) for n in (-chances).argsort()}

    def pair(self, arg1: str, arg2: str) -> ArgumentPair:
        [document] = self.add_syntax(self.tokenize([self.accept(f"{arg1}\n\n{arg2}", "pair")]))
        return text_pair(self.extractor, self.vocabulary, document, len(arg1))

    def label(self, document: Document, annotations: Sequence[Annotation]) -> list[Relation]:
        """The sense-only task: a sense for each of the given relations."""
        [document] = self.add_syntax([document])
        return label_given(self.extractor, Windows(document, self.vocabulary), annotations)

    def accept(self, text: object, id: str) -> Document:
        document = Document(id, text) if isinstance(text, str) else text
        if not isinstance(document, Document):
            raise InputError(f"expected a text, got {type(text).__name__}; decode or read it first")
        check_size(len(document.text), self.options.max_characters, document.id)
        if message := english_warning(document):
            warnings.warn(message, DiscparseWarning, stacklevel=2)
        return document

    def tokenize(self, documents: Sequence[Document]) -> list[Document]:
        """Give tokens and sentences to the documents that have none."""
        if all(document.tokens for document in documents):
            return list(documents)
        return tokenize(documents, self.stanza.segmenter, self.threads, line_paragraphs=self.options.line_paragraphs)

    def add_syntax(self, documents: Sequence[Document]) -> list[Document]:
        """Tag, or tag and parse, if a stage or the user needs it."""
        if not (self.options.syntax or self.extractor.implicit.needs_tags):
            return list(documents)
        return [self.stanza.annotate(document, parse=self.options.syntax) for document in documents]

    def relate(self, documents: Sequence[Document]) -> list[Parse]:
        sources = [Windows(document, self.vocabulary) for document in documents]
        relations: dict[Windows, list[Relation]] = {source: [] for source in sources}
        windows = ((source, window) for source in sources for window in source.cover(overlap=self.config.overlap))
        for source, findings in self.map_windows(lambda part: (part.source, self.extractor.extract(part)), windows):
            relations[source] += (f.relation for f in findings if f.relation.confidence >= self.options.min_confidence)
        return [Parse.of(replace(source.document, relations=tuple(found))) for source, found in relations.items()]

    def map_windows(
        self, function: Callable[[Encoded], _Out], windows: Iterable[tuple[Windows, Window]]
    ) -> Iterator[_Out]:
        backend = self.extractor.backend
        results = ordered_map(
            lambda batch: [function(encoded) for encoded in self.extractor.encode(batch)],
            batched(windows, backend.batch_size),
            self.threads if backend.concurrent else 1,
        )
        return chain.from_iterable(results)
