"""`discparse conll`."""

from pathlib import Path
from typing import Any

import click

import discparse
from discparse.cli import options
from discparse.errors import InputError
from discparse.formats.conll import json_lines, system_record, system_records
from discparse.formats.corpus import read_corpus, read_documents
from discparse.formats.files import atomic_write


@click.command()
@click.argument("data", type=options.PATH)
@click.argument("model")
@click.argument("out", type=options.PATH)
@click.option("--sense-only", is_flag=True, help="Label the relations of DATA/relations-no-senses.json.")
@options.relations
@options.encoding
def conll(data: Path, model: str, out: Path, sense_only: bool, encoding: str | None, **choices: Any) -> None:
    """Parse as the shared task asks: the tokens of DATA/parses.json, with MODEL, into OUT/output.json.

    MODEL is fast, accurate or a folder.
    """
    if not sense_only:
        documents = list(read_documents(data, encoding))
        records = system_records(discparse.load(model, **choices).pipe(d for d in documents if d.tokens))
    elif choices["only"] or choices["min_confidence"]:
        raise InputError("--sense-only labels every relation; leave out --only and --min-confidence")
    else:
        corpus = read_corpus(data, encoding=encoding, senses=False)
        parser = discparse.load(model, **choices)
        records = (
            system_record(relation, item.document.id, given.id)
            for item in corpus
            for given, relation in zip(item.annotations, parser.label(item.document, item.annotations), strict=True)
        )
    with atomic_write(out / "output.json") as file:
        file.writelines(json_lines(records))
