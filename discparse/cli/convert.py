"""`discparse convert`."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from discparse.cli import options
from discparse.cli.output import tell
from discparse.errors import InputError

_SHOWN = 8


@click.command()
@click.argument("source", type=options.PATH)
@click.argument("out", type=options.PATH)
@click.option("--raw", type=options.PATH, help="Folder of the texts that the offsets count in. Optional for PDTB-2.")
@click.option(
    "--conllu", type=options.PATH, help="Take text, tokens and syntax from this folder of DOCID.conllu files."
)
@click.option("--trees", type=options.PATH, help="Take tokens, tags and trees from this folder of Penn Treebank files.")
@click.option("--split", help="Write OUT/train, OUT/dev and OUT/test: ji, lin, conll, or a file like GUM's splits.md.")
@click.option("--syntax", is_flag=True, help="Add Stanza's tags and dependencies where the tokens have none.")
@options.stanza
@options.encoding
def convert(source: Path, out: Path, split: str | None, stanza: str, **choices: Any) -> None:
    """Convert SOURCE into the CoNLL-2016 layout in the folder OUT.

    SOURCE is a pipe file of PDTB-3 or PDTB-2, a folder of them, or pdtb2.csv. Stanza finds the tokens unless --conllu
    or --trees gives them. OUT/report.csv lists every line that was dropped, repaired or merged.
    """
    if choices["conllu"] and choices["trees"]:
        raise InputError("the tokens can come from --conllu or from --trees; leave one out")
    from discparse.components.stanza_pipeline import StanzaModels
    from discparse.conversion.converter import REPORT, Converter
    from discparse.pipeline.loading import available_cores

    converter = Converter(stanza=StanzaModels(shipped=stanza == "shipped", threads=available_cores()), **choices)
    sizes, notes = converter.convert(source, out, split)
    for part, size in sizes.items():
        tell(f"{out / part}: {size} relations")
    for (action, reason), count in Counter((note.action, note.reason) for note in notes).most_common(_SHOWN):
        tell(f"{action} {count}: {reason}")
    tell(f"{out / REPORT} lists all {len(notes)} changes")
