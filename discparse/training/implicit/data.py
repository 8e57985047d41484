"""The non-explicit relations of corpora as pairs of arguments, with their vectors and contextual layers."""

import io
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stderr
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
from subword_nmt.learn_bpe import learn_bpe

from discparse.components.implicit import ArgumentPair
from discparse.components.lexicon import Featurizer, Lexicon
from discparse.components.pair_classifier import ContextSource, PairModel, with_context
from discparse.components.threads import batched
from discparse.components.windows import Windows
from discparse.document import Annotation
from discparse.errors import InputError
from discparse.formats.corpus import read_corpus
from discparse.nn.pair_shapes import CgnnShape, PairShape
from discparse.pipeline.contextual import load_contextual
from discparse.pipeline.given import place_given
from discparse.pipeline.loading import load
from discparse.training.implicit.tasks import TASKS
from discparse.training.implicit.vectors import Vectors, encoder_vectors, file_vectors
from discparse.training.labels import implied_connective

_TYPES = ("Implicit", "AltLex", "EntRel")


@dataclass(frozen=True)
class Instance:
    pair: ArgumentPair
    labels: Sequence[str]
    connective: str | None


@dataclass(frozen=True, kw_only=True)
class Sources:
    """`context` is a folder with ELMo's files or a transformer. Without it or `vectors`, `model` stands in."""

    model: str = "fast"
    vectors: Path | None = None
    context: str | None = None


def _repeated(names: Iterable[str | None]) -> tuple[str, ...]:
    return tuple(sorted(name for name, count in Counter(names).items() if name and count > 1))


def _merges(words: Sequence[str], count: int) -> str:
    merges = io.StringIO()
    with redirect_stderr(io.StringIO()):  # subword-nmt draws a progress bar.
        learn_bpe(io.StringIO(" ".join(words).lower()), merges, count)
    return merges.getvalue() if merges.getvalue().count("\n") > 1 else ""


def _halved(pair: ArgumentPair) -> ArgumentPair:
    arg1, arg2 = (replace(argument, layers=argument.layers.astype(np.float16)) for argument in (pair.arg1, pair.arg2))
    return replace(pair, arg1=arg1, arg2=arg2)


class PairData:
    """`folders` are the corpora by split. The first is "train"."""

    def __init__(self, folders: dict[str, Path], sources: Sources, encoding: str | None = None) -> None:
        self._folders, self._sources = folders, sources
        self._parser = load(sources.model)
        self._source = ContextSource(
            kind="parser", name=self._parser.config.name, checksum=self._parser.config.checksum
        )
        if sources.context and any(Path(sources.context).glob("*.hdf5")):
            self._source = ContextSource(kind="elmo", name=str(Path(sources.context).resolve()))
        elif sources.context:
            self._source = ContextSource(kind="transformer", name=sources.context)
        self._contextual = load_contextual(self._source) if sources.context else None
        self._corpora = {
            split: [
                (item.document, [a for a in item.annotations if a.type in _TYPES and a.arg1 and a.arg2])
                for item in read_corpus(folder, encoding=encoding)
            ]
            for split, folder in folders.items()
        }
        self._learnt_merges: dict[int, str] = {}

    def annotations(self, split: str) -> list[Annotation]:
        return [annotation for _, annotations in self._corpora[split] for annotation in annotations]

    def check(self, task: str, shape: PairShape) -> None:
        """Refuse, before any long work, what could not be trained."""
        for split, folder in self._folders.items():
            labels = {label for annotation in self.annotations(split) for label in TASKS[task].labels(annotation)}
            if len(labels) < (2 if split == "train" else 1):
                raise InputError(
                    f"{folder}: the task {task} needs relations of at least two labels, and finds "
                    f"{', '.join(labels) or 'none'}; give a corpus with implicit relations and PDTB senses"
                )
        self.vectors.check(shape.word_width)

    @cached_property
    def vectors(self) -> Vectors:
        documents = (document for corpus in self._corpora.values() for document, _ in corpus)
        words = dict.fromkeys(token.text for document in documents for token in document.tokens)
        path = self._sources.vectors
        return file_vectors(path, words) if path else encoder_vectors(self._sources.model, words)

    def _read(self, split: str) -> Iterator[tuple[Annotation, ArgumentPair]]:
        parser = self._parser
        for document, annotations in self._corpora[split]:
            source = Windows(parser.stanza.annotate(document, parse=False), parser.vocabulary)
            for encoded, numbers, drafts in place_given(parser.extractor, source, annotations):
                pairs = (parser.extractor.pair(encoded, draft) for draft in drafts)
                yield from zip((annotations[number] for number in numbers), pairs, strict=True)

    @cached_property
    def _pairs(self) -> dict[str, list[tuple[Annotation, ArgumentPair]]]:
        done: dict[str, list[tuple[Annotation, ArgumentPair]]] = {split: [] for split in self._corpora}
        for split, own in done.items():
            for batch in batched(self._read(split), 32):
                pairs = [pair for _, pair in batch]
                pairs = with_context(pairs, self._contextual) if self._contextual else pairs
                own += zip((annotation for annotation, _ in batch), map(_halved, pairs), strict=True)
        return done

    def instances(self, split: str, task: str) -> list[Instance]:
        found = (Instance(pair, TASKS[task].labels(a), implied_connective(a)) for a, pair in self._pairs[split])
        return [instance for instance in found if instance.labels]

    def describe(self, task: str, shape: PairShape) -> PairModel:
        """A classifier of this shape for the training split."""
        train = self.instances("train", task)
        labels = tuple(sorted({label for instance in train for label in instance.labels}))
        arguments = [argument for _, pair in self._pairs["train"] for argument in (pair.arg1, pair.arg2)]
        lexicon = Lexicon(words=self.vectors.words)
        if isinstance(shape, CgnnShape):
            tags = _repeated(tag for argument in arguments for tag in argument.tags)
            return PairModel(shape=shape, labels=labels, lexicon=replace(lexicon, tags=tags))
        words = [word for argument in arguments for word in argument.words]
        if shape.subwords == "bpe":
            if shape.merges not in self._learnt_merges:
                self._learnt_merges[shape.merges] = _merges(words, shape.merges)
            lexicon = replace(lexicon, merges=self._learnt_merges[shape.merges])
        if shape.subwords != "none":
            split = Featurizer(lexicon, shape.length).split
            lexicon = replace(lexicon, subwords=_repeated(part for word in words for part in split(word)))
        layers, _, width = arguments[0].layers.shape
        return PairModel(
            shape=shape,
            labels=labels,
            connectives=_repeated(instance.connective for instance in train) if shape.connectives else (),
            context=replace(self._source, layers=layers, width=width) if shape.context else None,
            lexicon=lexicon,
        )
