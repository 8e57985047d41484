"""One document's PDTB lines as CoNLL-2016 relations: located, repaired, trimmed and merged."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace

from discparse.components.cleaning import spellings_of
from discparse.components.edges import trim
from discparse.document import Annotation, Document, Span
from discparse.formats.layout import Offsets
from discparse.formats.pdtb import PdtbLine
from discparse.resources.connectives import head_of
from discparse.resources.senses import CLASSES, TYPES, conll_sense, sense_class


@dataclass(frozen=True)
class Note:
    """`action` is dropped, repaired or merged."""

    place: str
    action: str
    reason: str


class _UnusableError(Exception):
    pass


class RelationConverter:
    """`offsets` are those of the document's tokens in the text that the lines count in."""

    def __init__(self, document: Document, offsets: Offsets, length: int) -> None:
        self.notes: list[Note] = []
        self._document, self._length, self._spellings = document, length, spellings_of(document)
        self._starts, self._ends = [start for start, _ in offsets], [end for _, end in offsets]

    def convert(self, lines: Sequence[PdtbLine]) -> list[Annotation]:
        converted = []
        for line in lines:
            repairs: list[str] = []
            try:
                converted.append((line, self._annotation(line, repairs)))
                self.notes += [Note(line.place, "repaired", repair) for repair in repairs]
            except _UnusableError as error:
                self.notes.append(Note(line.place, "dropped", str(error)))
        return self._merged(converted)

    def _tokens(self, span: Span, name: str, repairs: list[str]) -> set[int]:
        tokens: set[int] = set()
        for start, end in span.ranges:
            if not start <= end <= self._length + 1:
                raise _UnusableError(f"{name} lies outside the text")
            touched = range(bisect_right(self._ends, start), bisect_left(self._starts, end))
            if touched and (self._starts[touched[0]] < start or self._ends[touched[-1]] > end):
                repairs.append(f"{name} ended inside a word, and was widened")
            tokens.update(touched)
        return tokens

    def _locate(self, phrase: str, arg1: set[int], arg2: set[int]) -> set[int]:
        """The connective's words at the first place in Arg2 or just before it, or else in Arg1."""
        words = phrase.lower().split()
        for argument in (arg2, arg1):
            for first in range(max(min(argument) - len(words), 0), max(argument) + 1):
                if words and [word.strip().lower() for word in self._spellings[first : first + len(words)]] == words:
                    return set(range(first, first + len(words)))
        raise _UnusableError("the connective has no offsets, and is not in the arguments")

    def _annotation(self, line: PdtbLine, repairs: list[str]) -> Annotation:
        kind = "AltLex" if line.type == "AltLexC" else line.type
        if line.fault or kind not in TYPES:
            raise _UnusableError(line.fault or f"the shared task has no {line.type[:20]} relations")
        labels = ("EntRel",) if kind == "EntRel" else line.senses
        known = [label for label in labels if conll_sense(label) or sense_class(label) in CLASSES]
        if not known:
            raise _UnusableError("no known sense")
        repairs += [f"the unknown sense {label} was left out" for label in labels if label not in known]
        arg1, arg2 = self._tokens(line.arg1, "Arg1", repairs), self._tokens(line.arg2, "Arg2", repairs)
        signal = self._tokens(line.connective, "the connective", repairs) if kind in ("Explicit", "AltLex") else set()
        if not (arg1 and arg2):
            raise _UnusableError("an argument is empty")
        if kind == "Explicit" and not signal:
            signal = self._locate(line.word, arg1, arg2)
            repairs.append("the connective had no offsets, and was located by its words")
        if kind == "AltLex" and signal:  # The phrase is part of an argument.
            (arg1 if _distance(signal, arg1) < _distance(signal, arg2) else arg2).update(signal)
            signal = set()
        if arg1 & arg2:
            repairs.append("the arguments overlapped, and the shared words were left to the shorter one")
            (arg1 if len(arg1) >= len(arg2) else arg2).difference_update(arg1 & arg2)
        first, second = (self._document.span(trim(sorted(arg - signal), self._spellings)) for arg in (arg1, arg2))
        if not (first and second):
            raise _UnusableError("an argument has no words of its own")
        connective = self._document.span(signal) if signal else Span(text=line.word * (kind == "Implicit"))
        if signal and head_of(connective.text)[0] != connective.text.lower():
            connective = replace(connective, text=connective.text.lower())  # The official scorer needs this.
        senses = tuple(dict.fromkeys(conll_sense(label) or label for label in known))
        annotation = Annotation(self._document.id, kind, senses, first, second, connective)
        return (
            replace(annotation, pdtb3_senses=tuple(known))
            if line.version == 3
            else replace(annotation, pdtb2_senses=tuple(known))
        )

    def _merged(self, converted: list[tuple[PdtbLine, Annotation]]) -> list[Annotation]:
        """Readings of the same arguments become later senses of the most explicit one. Two connectives stay apart."""
        rank = ("Explicit", "AltLex", "Implicit", "EntRel")
        groups: dict[tuple[tuple[int, ...], ...], list[Annotation]] = {}
        for line, new in sorted(converted, key=lambda pair: rank.index(pair[1].type)):
            group = groups.setdefault((new.arg1.tokens, new.arg2.tokens), [])
            fitting = (n for n, old in enumerate(group) if new.connective.tokens in ((), old.connective.tokens))
            if (number := next(fitting, None)) is None:
                group.append(new)
            elif new.type == "EntRel":
                self.notes.append(Note(line.place, "dropped", "an EntRel between arguments that are already related"))
            else:
                old = group[number]
                group[number] = replace(
                    old,
                    senses=tuple(dict.fromkeys(old.senses + new.senses)),
                    pdtb3_senses=old.pdtb3_senses + new.pdtb3_senses,
                    pdtb2_senses=old.pdtb2_senses + new.pdtb2_senses,
                )
                self.notes.append(Note(line.place, "merged", "another line has the same arguments"))
        merged = (annotation for group in groups.values() for annotation in group)
        return sorted(merged, key=lambda a: ((a.connective or a.arg2).tokens[0], a.arg1.tokens))


def _distance(phrase: set[int], argument: set[int]) -> int:
    return max(min(argument) - max(phrase), min(phrase) - max(argument), 0)
