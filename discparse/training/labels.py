"""What a corpus can teach: its label sets, and facts about single words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np

from discparse.document import Annotation, Syntax, runs
from discparse.errors import InputError
from discparse.formats.corpus import LabelledDocument
from discparse.nn.shapes import ATTRIBUTION, CONJUNCT, CUT, FLAGS, SHARED, Array, Labels
from discparse.resources.senses import CLASSES, ENGLISH, sense_class

_SUBJECTS = ("nsubj", "csubj", "expl")
_Label = TypeVar("_Label", str, tuple[str, str])


def implied_connective(annotation: Annotation) -> str | None:
    return annotation.connective.text.lower().strip() or None if annotation.type == "Implicit" else None


def _conjoined_verbs(syntax: Syntax) -> Iterator[tuple[int, list[int]]]:
    """Each later verb of conjoined verb phrases, with the words that it shares with the first."""
    children: dict[int, list[int]] = defaultdict(list)
    for word, head in enumerate(syntax.heads):
        children[head - 1].append(word)

    def dependents(word: int, *labels: str) -> list[int]:
        return [child for child in children[word] if syntax.labels[child].startswith(labels)]

    for verb, head in enumerate(syntax.heads):
        verbal = syntax.tags[verb].startswith("VB") or dependents(verb, "cop")
        if syntax.labels[verb] == "conj" and verbal and head and not dependents(verb, *_SUBJECTS):
            shared = dependents(head - 1, *_SUBJECTS)
            for word in shared:
                shared += [child for child in children[word] if child not in shared]
            if syntax.tags[verb] in ("VB", "VBG", "VBN") and not dependents(verb, "aux", "mark"):
                shared += dependents(head - 1, "aux")
                shared += [word for word in dependents(head - 1, "mark") if syntax.tags[word] == "TO"]
            yield verb, shared


def word_flags(item: LabelledDocument) -> tuple[Array, Array]:
    """The flags [tokens, FLAGS] that discourse units and dependencies give, and which of them the document has."""
    document = item.document
    flags, known = np.zeros((len(document.tokens), len(FLAGS)), np.float32), np.zeros(len(FLAGS), np.float32)
    known[CUT] = 1
    for (first, relation), (end, _) in pairwise([*item.units, (len(flags), "")]):
        flags[first, CUT] = known[ATTRIBUTION] = 1
        flags[first:end, ATTRIBUTION] = relation == "attribution-positive"
    for (first, _), syntax in zip(document.sentences, document.syntax, strict=False):
        if syntax.heads:
            known[[SHARED, CONJUNCT]] = 1
        for verb, shared in _conjoined_verbs(syntax):
            flags[first + verb, CONJUNCT] = flags[[first + word for word in shared], SHARED] = 1
    return flags, known


def _split_parts(item: LabelledDocument) -> Iterator[tuple[str, str]]:
    for annotation in item.annotations:
        if annotation.type == "Explicit":
            pieces = runs(sorted(set(annotation.connective.tokens)))
            parts = [" ".join(item.document.tokens[token].text.lower() for token in piece) for piece in pieces]
            yield from ((" ".join(parts[:number]), parts[number]) for number in range(1, len(parts)))


def _seen(labels: Iterable[_Label], times: int = 1) -> tuple[_Label, ...]:
    return tuple(sorted(label for label, count in Counter(labels).items() if count >= times))


def _usual(expressed: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """The pairs of sense and connective in which the connective has its commonest class: no "but" for a conjunction."""
    counts = Counter((word, sense_class(sense)) for sense, word in expressed)
    classes = dict(pair for pair, _ in reversed(counts.most_common()))
    return [(sense, word) for sense, word in expressed if classes[word] == sense_class(sense)]


def collect_labels(corpus: Sequence[LabelledDocument]) -> Labels:
    """The shared task's data has some senses that stop at a class or a type; those are never predicted."""
    annotations = [annotation for item in corpus for annotation in item.annotations]
    partial = {*CLASSES, *(sense.rpartition(".")[0] for sense in ENGLISH)} - set(ENGLISH)
    senses = _seen(sense for annotation in annotations for sense in annotation.senses)
    if not senses:
        raise InputError("the training documents have no relations; check relations.json and the list of documents")
    expressed = [(a.senses[0], word) for a in annotations if (word := implied_connective(a))]
    connectives = _seen((word for _, word in expressed), 1 + len(expressed) // 1000)
    return Labels(
        senses=tuple(sense for sense in senses if sense not in partial) or senses,
        pdtb3_senses=_seen(sense for annotation in annotations for sense in annotation.pdtb3_senses),
        implied_connectives=connectives,
        rst_relations=_seen(relation for item in corpus for _, relation in item.units),
        expressions=_seen(pair for pair in _usual(expressed) if pair[1] in connectives),
        split_connectives=_seen(pair for item in corpus for pair in _split_parts(item)),
        flags=tuple(np.flatnonzero(sum(word_flags(item)[1] for item in corpus)).tolist()),
    )
