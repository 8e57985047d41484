"""`discparse parse`."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import IO, Any

import click

import discparse
from discparse.cli import options
from discparse.cli.output import destination, refuse_overwriting, tell, warn
from discparse.document import Document
from discparse.errors import InputError
from discparse.formats import conll, disrpt, graph, pdtb, tables
from discparse.formats.parses import ParsesWriter
from discparse.formats.sources import Refusal, Source, SourceReader, find_sources


def _html(documents: Iterable[Document]) -> Iterator[bytes]:
    from discparse.viewer.page import parse_page

    yield parse_page(list(documents)).encode()


WRITERS: dict[str, Callable[[Iterable[Document]], Iterator[bytes]]] = {
    "conll": lambda documents: conll.json_lines(conll.system_records(documents)),
    "csv": tables.relations_csv,
    "pipe": pdtb.pipe_lines,
    "rels": disrpt.rels,
    "graphml": graph.graphml,
    "html": _html,
    "text": tables.plain_text,
}


def _readable(sources: list[Source], reader: SourceReader, refusals: list[Refusal]) -> Iterator[Document]:
    seen = set()
    for source in sources:
        for item in reader.read(source):
            if isinstance(item, Document) and item.id in seen:
                item = Refusal(item.id, f"{source.path}: the DocID {item.id} is already taken; give each its own")
            if isinstance(item, Document):
                seen.add(item.id)
                yield item
            elif len(sources) == 1 and not source.is_corpus:
                raise InputError(item.reason)
            else:
                refusals.append(item)
                tell(f"Error: {item.reason}")


def _noting_syntax(documents: Iterable[Document], file: IO[bytes]) -> Iterator[Document]:
    with ParsesWriter(file) as writer:
        for document in documents:
            writer.add(document)
            yield document


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=options.PATH)
@click.option("-o", "--output", type=options.PATH, help="Write here instead of to standard output.")
@click.option("--format", "form", type=click.Choice(list(WRITERS)), default="conll", show_default=True)
@click.option("--parses", type=options.PATH, help="Also write tokens, tags and dependencies, as a parses.json.")
@options.model
@options.relations
@options.text
@options.encoding
@options.fields
def parse(
    inputs: tuple[Path, ...],
    output: Path | None,
    form: str,
    parses: Path | None,
    encoding: str | None,
    id_field: str,
    text_field: str,
    **choices: Any,
) -> None:
    """Print the relations of text files, folders, JSON Lines corpora or standard input (-)."""
    sources = find_sources(inputs)
    refuse_overwriting([output, parses], (source.path for source in sources))
    if not sources:
        warn(f"{inputs[0]}: no files to parse")
    reader = SourceReader(
        max_characters=choices["max_characters"], encoding=encoding, id_field=id_field, text_field=text_field
    )
    refusals: list[Refusal] = []
    texts = _readable(sources, reader, refusals)
    first = next(texts, None)  # Bad input is refused before the model loads.
    if first is None and refusals:
        raise SystemExit(1)
    parser = discparse.load(syntax=parses is not None, **choices)
    with ExitStack() as stack:
        documents: Iterable[Document] = parser.pipe(chain([first] if first else [], texts))
        file = stack.enter_context(destination(output))
        if parses:
            documents = _noting_syntax(documents, stack.enter_context(destination(parses)))
        file.writelines(WRITERS[form](documents))
    if refusals:
        raise SystemExit(1)
