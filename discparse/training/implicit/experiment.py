"""Fill a table, run by run. A finished run is a file named by all that decides its result, so tables share runs."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

import msgspec

from discparse.errors import InputError
from discparse.formats.files import write_bytes
from discparse.pipeline.loading import identity
from discparse.pipeline.model import checksum
from discparse.training.implicit.data import PairData, Sources
from discparse.training.implicit.presets import PRESETS, Preset
from discparse.training.implicit.tables import TABLES
from discparse.training.implicit.tasks import Measures
from discparse.training.implicit.trainer import evaluate, train_classifier

_LOG = logging.getLogger(__name__)


@dataclass(frozen=True)
class Cell:
    """`spread` is the standard deviation over the seeds."""

    task: str
    measure: str
    mean: float
    spread: float | None
    seeds: list[float]

    def __str__(self) -> str:
        return f"{100 * self.mean:.1f}" + ("" if self.spread is None else f" ± {100 * self.spread:.1f}")


@dataclass(frozen=True)
class Result:
    table: str
    preset: str
    changes: Mapping[str, Any]
    split: str
    rows: dict[str, list[Cell]]

    def markdown(self) -> str:
        cells = next(iter(self.rows.values()))
        tasks, measures = (list(dict.fromkeys(column)) for column in zip(*TABLES[self.table].columns, strict=True))
        lines = [["", *(f"{cell.task} {cell.measure}" for cell in cells)]]
        lines += ([name, *map(str, row)] for name, row in self.rows.items())
        if len(self.rows) == 1:
            lines = [["", *measures], *([task, *(str(cell) for cell in cells if cell.task == task)] for task in tasks)]
        lines.insert(1, ["---"] * len(lines[0]))
        settings = "".join(f", {name}={value}" for name, value in self.changes.items())
        caption = f"{self.table} with {self.preset}{settings}, on {self.split}; seeds: {len(cells[0].seeds)}"
        return "\n".join([caption, "", *(f"| {' | '.join(line)} |" for line in lines), ""])


class Experiment:
    """`corpus` holds the folders train and dev, and perhaps test, on which the results are then measured."""

    def __init__(self, corpus: Path, out: Path, sources: Sources, device: str, encoding: str | None = None) -> None:
        folders = {
            split: corpus / split for split in ("train", "dev", "test") if split != "test" or (corpus / split).is_dir()
        }
        self._data, self._out, self._device = PairData(folders, sources, encoding), out, device
        self._split = list(folders)[-1]
        vectors = sources.vectors and (sources.vectors.name, sources.vectors.stat().st_size)
        relations = [self._data.annotations(split) for split in folders]
        self._inputs = checksum(repr((relations, identity(sources.model, "joint"), vectors, sources.context)).encode())

    def _run(self, task: str, preset: Preset, seed: int) -> Measures:
        run = {"inputs": self._inputs, "task": task, "shape": preset.shape, "schedule": preset.schedule, "seed": seed}
        path = self._out / "runs" / f"{checksum(msgspec.json.encode(run))}.json"
        if not path.exists():
            _LOG.info("%s, seed %d: %s", task, seed, preset.shape)
            classifier = train_classifier(self._data, task, preset, seed=seed, device=self._device)
            measures = evaluate(classifier, self._data.instances(self._split, task), task)
            write_bytes(path, msgspec.json.encode(run | {"measures": measures}))
        try:
            return msgspec.convert(msgspec.json.decode(path.read_bytes())["measures"], Measures)
        except (msgspec.DecodeError, KeyError, TypeError) as error:
            raise InputError(f"{path}: damaged; remove it, and run the command again") from error

    def _cell(self, task: str, measure: str, preset: Preset, seeds: Sequence[int]) -> Cell:
        values = [self._run(task, preset, seed)[measure] for seed in seeds]
        return Cell(task, measure, fmean(values), stdev(values) if len(values) > 1 else None, values)

    def fill(self, name: str, preset: str | None, changes: Mapping[str, Any], seeds: int) -> Result:
        """Also writes the table as NAME.md and NAME.json."""
        table = TABLES[name]
        preset = preset or table.preset
        base = PRESETS[preset].changed(changes)
        if table.family not in (None, base.shape.__struct_config__.tag):
            raise InputError(f"the table {name} varies {table.family}; give a preset such as {table.preset}")
        for task, _ in table.columns:
            self._data.check(task, base.shape)
        rows = {
            row: [self._cell(*column, base.changed(own), range(1, seeds + 1)) for column in table.columns]
            for row, own in table.rows.items()
        }
        result = Result(name, preset, changes, self._split, rows)
        write_bytes(self._out / f"{name}.json", msgspec.json.format(msgspec.json.encode(result)) + b"\n")
        write_bytes(self._out / f"{name}.md", result.markdown().encode())
        return result
