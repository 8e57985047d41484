"""The `.rels` files of the DISRPT shared tasks. Tokens count from 1."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from discparse.document import Document, Relation, runs
from discparse.formats.tables import printable

_COLUMNS = (
    *("doc", "unit1_toks", "unit2_toks", "unit1_txt", "unit2_txt", "s1_toks", "s2_toks", "unit1_sent", "unit2_sent"),
    *("dir", "rel_type", "orig_label", "label"),
)


def _numbers(tokens: Sequence[int]) -> str:
    return ",".join(f"{run.start + 1}-{run.stop}" if len(run) > 1 else str(run.stop) for run in runs(tokens))


def _row(document: Document, relation: Relation) -> list[str]:
    def words(tokens: Sequence[int]) -> str:
        return " <*> ".join(" ".join(document.tokens[token].text for token in run) for run in runs(tokens))

    def sentences(tokens: Sequence[int]) -> list[int]:
        numbers = {bisect_right(document.sentences, token, key=lambda bounds: bounds[0]) - 1 for token in tokens}
        return [token for number in sorted(numbers) for token in range(*document.sentences[number])]

    units = sorted([relation.arg1.tokens, relation.arg2.tokens])
    around, label = list(map(sentences, units)), relation.sense.lower()
    return [
        document.id,
        *(cell for spans in (units, around) for cell in (*map(_numbers, spans), *map(words, spans))),
        "1<2" if units[0] == relation.arg1.tokens else "1>2",
        relation.type.lower(),
        label,
        ".".join(label.split(".")[:2]),
    ]


def rels(documents: Iterable[Document]) -> Iterator[bytes]:
    yield ("\t".join(_COLUMNS) + "\n").encode()
    for document in documents:
        for relation in document.relations:
            yield ("\t".join(" ".join(printable(cell).split()) for cell in _row(document, relation)) + "\n").encode()
