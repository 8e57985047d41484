"""Relations as a graph: each argument is a node, and each relation an edge from Arg1 to Arg2."""

import io
from collections.abc import Iterable, Iterator
from typing import Any

from discparse.document import Document
from discparse.formats.tables import printable, span_list


def relation_graph(documents: Iterable[Document]) -> Any:
    """A `networkx.MultiDiGraph`."""
    import networkx

    graph = networkx.MultiDiGraph()
    for number, (doc_id, r) in enumerate((printable(d.id), r) for d in documents for r in d.relations):
        nodes = [f"{doc_id}:{span_list(span)}" for span in (r.arg1, r.arg2)]
        for node, span in zip(nodes, (r.arg1, r.arg2), strict=True):
            graph.add_node(node, doc_id=doc_id, text=printable(span.text), ranges=span_list(span))
        words = {"connective": printable(r.connective.text), "implied_connective": r.implied_connective or ""}
        graph.add_edge(*nodes, key=number + 1, type=r.type, sense=r.sense, confidence=r.confidence, **words)
    return graph


def graphml(documents: Iterable[Document]) -> Iterator[bytes]:
    import networkx

    file = io.BytesIO()
    networkx.write_graphml_xml(relation_graph(documents), file)
    yield file.getvalue()
