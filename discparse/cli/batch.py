"""`discparse batch`."""

from pathlib import Path
from typing import Any

import click

from discparse.cli import options
from discparse.cli.output import tell, warn
from discparse.errors import InputError
from discparse.formats.sources import SourceReader

_SHOWN = 20


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=options.PATH)
@click.option("-o", "--output", required=True, type=options.PATH, help="Folder for the results.")
@click.option("--workers", type=click.IntRange(1), help="Start this many Dask workers on this machine.")
@click.option("--scheduler", help="Use the workers of the Dask scheduler at this address.")
@options.model
@options.relations
@options.text
@options.encoding
@options.fields
def batch(
    inputs: tuple[Path, ...],
    output: Path,
    workers: int | None,
    scheduler: str | None,
    encoding: str | None,
    id_field: str,
    text_field: str,
    **choices: Any,
) -> None:
    """Parse files, folders and JSON Lines corpora into one file of relations for each, and a table of counts.

    After an interruption, the same command goes on where it stopped. The exit status is 1 if a document failed.
    """
    if workers and scheduler:
        raise InputError("--workers starts a cluster and --scheduler joins one; leave one out")
    from discparse.batch import folder, runner

    reader = SourceReader(
        max_characters=choices["max_characters"], encoding=encoding, id_field=id_field, text_field=text_field
    )
    totals = runner.run_batch(inputs, output, reader, choices, workers=workers, scheduler=scheduler)
    for row in totals.troubled[:_SHOWN]:
        tell(f"Error: {row.error}") if row.error else warn(row.warning)
    tell(
        f"{totals.documents:,} documents, {totals.words:,} words, {totals.relations:,} relations; "
        f"{totals.failed:,} failed; {totals.skipped:,} files were done before; "
        f"{totals.seconds:.1f} s. The counts, and any errors, are in {output / folder.TABLE}"
    )
    if totals.failed:
        raise SystemExit(1)
