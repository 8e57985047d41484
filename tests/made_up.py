"""Small documents and corpora with known relations."""

import itertools
import json
import re
from dataclasses import replace

from discparse.document import Annotation, Document, Relation
from discparse.formats.corpus import LabelledDocument, write_corpus
from discparse.formats.layout import from_offsets

REASON, RESULT = "Contingency.Cause.Reason", "Contingency.Cause.Result"
CONTRAST, CONJUNCTION = "Comparison.Contrast", "Expansion.Conjunction"


def document(text, id="doc"):
    """Tokens are runs of letters or single other characters, and a full stop ends a sentence."""
    sentences = [[]]
    for match in re.finditer(r"\w+|\S", text):
        sentences[-1].append(match.span())
        if match[0] == ".":
            sentences.append([])
    return from_offsets(id, text, filter(None, sentences))


def span(doc: Document, words: str):
    start = doc.text.index(words)
    return doc.span(n for n, token in enumerate(doc.tokens) if start <= token.start < start + len(words))


def parsed(arg1="We left", arg2="it rained", id="doc"):
    """A document with an explicit and an implicit relation."""
    doc = document(f"{arg1} because {arg2}. Nobody minded.", id)
    first = Relation("Explicit", REASON, span(doc, arg1), span(doc, arg2), span(doc, "because"), 0.9)
    whole = span(doc, f"{arg1} because {arg2}")
    second = Relation("Implicit", CONTRAST, whole, span(doc, "Nobody minded"), confidence=0.3, implied_connective="but")
    return replace(doc, relations=(first, second))


def labelled(name, place, number):
    doc = document(f"{name} left the {place} because it rained. The {place} stayed open. {name} got wet.", f"d{number}")
    first, second, third = (doc.span(range(start, end - 1)) for start, end in doc.sentences)
    because = span(doc, f"{name} left the {place}"), span(doc, "it rained"), span(doc, "because")
    annotations = (
        Annotation(doc.id, "Explicit", (REASON,), *because, id=3 * number),
        Annotation(doc.id, "Implicit", (CONTRAST,), first, second, replace(doc.span([]), text="but"), 3 * number + 1),
        Annotation(doc.id, "Implicit", (RESULT,), second, third, replace(doc.span([]), text="so"), 3 * number + 2),
    )
    return LabelledDocument(doc, annotations)


def corpus(folder, names=("Ann", "Bo", "Cy", "Di")):
    cases = itertools.product(names, ("park", "zoo", "fair"))
    write_corpus(folder, [labelled(name, place, number) for number, (name, place) in enumerate(cases)])
    return folder


def record(arg1, arg2, sense=REASON, connective=(), doc="d", **more):
    spans = {"Arg1": arg1, "Arg2": arg2, "Connective": connective}
    kind = "Explicit" if connective else "Implicit"
    tokens = {key: {"TokenList": list(value), "RawText": "because"} for key, value in spans.items()}
    return {"DocID": doc, "Type": kind, "Sense": [sense], **tokens, **more}


def write_lines(path, records):
    path.write_text("".join(json.dumps(entry) + "\n" for entry in records), encoding="utf-8")
    return path


def read_lines(text):
    return [json.loads(line) for line in text.splitlines()]
