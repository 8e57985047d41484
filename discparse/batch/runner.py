"""Run a batch from its inputs to its table."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tqdm import tqdm

from discparse.batch.cluster import dask_client, run_on
from discparse.batch.folder import TABLE, BatchFolder
from discparse.batch.plan import Input, Piece, survey, tasks
from discparse.batch.work import Job, Row, work
from discparse.errors import InputError
from discparse.formats.files import atomic_write
from discparse.formats.sources import Source, SourceReader, find_sources
from discparse.formats.tables import csv_lines
from discparse.pipeline.loading import identity
from discparse.resources.senses import ENGLISH, TYPES

# The arguments of `load` that change a result.
_SETTINGS = ("convention", "senses", "only", "min_confidence", "line_paragraphs", "stanza", "device")
_TROUBLES_KEPT = 100


@dataclass
class Totals:
    """Of the inputs that the command named."""

    documents: int = 0
    words: int = 0
    relations: int = 0
    failed: int = 0
    skipped: int = 0
    seconds: float = 0.0
    troubled: list[Row] = field(default_factory=list)

    def add(self, row: Row) -> None:
        self.documents += not row.error
        self.failed += bool(row.error)
        self.words += row.words
        self.relations += sum(row.types.values())
        if (row.error or row.warning) and len(self.troubled) < _TROUBLES_KEPT:
            self.troubled.append(row)


def _sources(inputs: Sequence[Path], out: Path) -> list[Source]:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out}: is a file; name a folder for the results")
    if any(path.resolve() == out.resolve() for path in inputs):
        raise InputError(f"{out}: is also an input; name another folder for the results")
    sources = find_sources(inputs, leave_out=out)
    written = {out.resolve() / name for name in (TABLE, *(f"{source.name}.json" for source in sources))}
    if clash := next((source.path for source in sources if source.path.resolve() in written), None):
        raise InputError(f"{clash}: a result would overwrite this input; name another folder for the results")
    if not sources:
        raise InputError(f"{inputs[0]}: no files to parse; check the path")
    return sources


def _parse(folder: BatchFolder, todo: list[Input], reader: SourceReader, job: Job, client: Any) -> None:
    total = sum(one.size for one in todo)
    missing = Counter({one: one.pieces for one in todo if one.pieces > 1})
    with tqdm(total=total, unit="char", unit_scale=True, leave=False, disable=None, smoothing=0.05) as progress:

        def finished(piece: Piece) -> None:
            progress.update(piece.size)
            if piece.input in missing:
                missing[piece.input] -= 1
                if not missing[piece.input]:
                    folder.join(piece.input)

        def wanted(piece: Piece) -> bool:
            if stored := folder.has(piece.input, piece.number):
                finished(piece)
            return not stored

        planned = tasks(todo, reader, wanted, total // 16 if client else total)
        for task, outcomes in run_on(client, job, planned) if client else ((t, work(job, t.items)) for t in planned):
            remaining = iter(outcomes)
            for piece in task.pieces:
                folder.store(piece, [next(remaining) for _ in piece.items])
                finished(piece)
    if changed := next((one for one, count in missing.items() if count), None):
        raise InputError(f"{changed.source.path}: changed while it was read; run the command again")


def _write_table(folder: BatchFolder, names: set[str], senses: Sequence[str]) -> Totals:
    totals = Totals()
    senses = [*senses, *sorted({sense for _, row in folder.rows() for sense in row.senses} - {*senses, "EntRel"})]

    def cells() -> Iterator[list[object]]:
        for name, row in folder.rows():
            if name in names:
                totals.add(row)
            by_label = [row.types.get(kind, 0) for kind in TYPES] + [row.senses.get(sense, 0) for sense in senses]
            counts = [row.words, row.sentences, sum(row.types.values()), *by_label]
            yield [row.id, *([""] * len(counts) if row.error else counts), row.warning, row.error]

    with atomic_write(folder.path / TABLE) as file:
        file.writelines(
            csv_lines(["doc_id", "words", "sentences", "relations", *TYPES, *senses, "warning", "error"], cells())
        )
    return totals


def run_batch(
    inputs: Sequence[Path],
    out: Path,
    reader: SourceReader,
    choices: dict[str, Any],
    *,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Totals:
    """`choices` are the arguments of `load`."""
    started = time.monotonic()
    sources = _sources(inputs, out)
    models = identity(choices["model"], choices["implicit"])
    surveyed = survey(sources, reader)
    folder = BatchFolder(out, {"model": models[0], "implicit": models[1]} | {name: choices[name] for name in _SETTINGS})
    todo = [one for one in surveyed if not folder.is_done(one)]
    with ExitStack() as stack:
        client = stack.enter_context(dask_client(workers, scheduler)) if todo and (workers or scheduler) else None
        job = Job(tuple((choices | {"threads": choices["threads"] or 1} if client else choices).items()), models)
        _parse(folder, todo, reader, job, client)
    usual = [sense for sense in ENGLISH if sense != "EntRel" and choices["senses"] == "conll"]
    totals = _write_table(folder, {source.name for source in sources}, usual)
    totals.skipped, totals.seconds = len(surveyed) - len(todo), time.monotonic() - started
    return totals
