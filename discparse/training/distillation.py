"""A teacher's probabilities on unlabelled text, stored as examples for a student."""

import logging
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from discparse.components.backends import OnnxBackend
from discparse.components.extractor import Encoded
from discparse.components.pairs import possible_pairs
from discparse.components.reader import Reading, Thresholds
from discparse.components.threads import batched
from discparse.components.windows import Window, Windows
from discparse.document import Document
from discparse.errors import InputError
from discparse.formats.files import write_bytes
from discparse.nn.shapes import CUT, FLAGS, Array, Labels
from discparse.pipeline.loading import load
from discparse.pipeline.model import FORMAT_VERSION, checksum, model_folder, read_config, write_config
from discparse.pipeline.networks import load_network
from discparse.pipeline.parser import Parser
from discparse.training.examples import Example, head_inputs
from discparse.training.export import export_graphs

_LOG = logging.getLogger(__name__)
_SHARD_DOCUMENTS = 20
# Doubtful anchors are kept too, so that the student learns what to make of its own doubtful ones.
_GENEROUS = Thresholds(cut=0.35, connective=0.3, pair=0.12)
_SOFT_LABELS = ("senses", "pdtb3_senses", "implied_connectives")


@dataclass(frozen=True, kw_only=True)
class _Teacher:
    format_version: int = FORMAT_VERSION
    checksum: str
    labels: Labels


def _example(teacher: Parser, encoded: Encoded) -> Example | None:
    window, labels = encoded.window, teacher.extractor.labels
    reading = Reading(teacher.extractor.backend, window, encoded.layers, _GENEROUS)
    if not (chances := reading.anchors(labels)):
        return None
    found = reading.relate(list(chances))
    weights = np.tile(np.isin(FLAGS, labels.flags), (len(window), 1))
    weights[:, CUT] = window.cuttable
    share = np.minimum(2 * np.array(list(chances.values())), 1)[:, None]
    arrays = head_inputs(found.neighbourhoods, found.members) | {
        "tags": reading.tags,
        "flags": reading.flags,
        "flag_weights": weights.astype(np.float32),
        "types": reading.types * possible_pairs(reading.units)[..., None],
        "rst_relations": reading.rst_relations,
        "roles": found.roles * (found.neighbourhoods.usable * share)[..., None],
        "edges": found.edges * (found.neighbourhoods.usable * share)[..., None],
        "any_sense": np.zeros(len(chances), bool),
        **{name: getattr(found, name) * share for name in _SOFT_LABELS},
    }
    return Example(window, arrays)


def _pack(examples: Iterable[Example]) -> bytes:
    packed = {}
    for number, example in enumerate(examples):
        spellings = np.frombuffer("\n".join(example.window.spellings).encode(), np.uint8)
        for name, array in (example.arrays | {"opens": example.window.opens, "spellings": spellings}).items():
            narrow = {"f": np.float16, "i": np.int16}.get(array.dtype.kind, array.dtype)
            packed[f"{number}.{name}"] = np.ascontiguousarray(array, narrow)
    return save(packed)


def _unpack(path: Path) -> Iterator[Example]:
    grouped: dict[int, dict[str, Array]] = {}
    try:
        for key, array in load_file(path).items():
            number, _, name = key.partition(".")
            grouped.setdefault(int(number), {})[name] = array
    except (SafetensorError, ValueError) as error:
        raise InputError(f"{path}: damaged; remove it and run `discparse distil` again") from error
    for _, arrays in sorted(grouped.items()):
        spellings, opens = arrays.pop("spellings").tobytes().decode().split("\n"), arrays.pop("opens").astype(np.int64)
        yield Example(Window(np.arange(len(opens)), spellings, opens), arrays)


def _in_int8(teacher: Parser, folder: Path, texts: Sequence[Document]) -> Parser:
    [sample] = teacher.tokenize([Document("sample", " ".join(text.text[:2000] for text in texts[:5]) or "A sample.")])
    with tempfile.TemporaryDirectory() as scratch:
        export_graphs(load_network(folder, teacher.config), Path(scratch), teacher.vocabulary, sample)
        return replace(teacher, extractor=replace(teacher.extractor, backend=OnnxBackend(Path(scratch))))


def distil(model: str, texts: Sequence[Document], out: Path, *, int8: bool, device: str, threads: int | None) -> None:
    """Label `texts` into `out` in shards, in a shuffled order, so that a run cut short is still a fair sample."""
    teacher = load(model, device=device, threads=threads)
    record = _Teacher(checksum=teacher.config.checksum, labels=teacher.config.labels)
    if (out / "config.json").exists() and read_config(out, _Teacher).checksum != record.checksum:
        raise InputError(f"{out}: holds another teacher's labels; name another folder")
    write_config(out, record)
    if int8 and device == "cpu" and not teacher.config.onnx:
        teacher = _in_int8(teacher, model_folder(model), texts)
    shards = list(batched((texts[i] for i in np.random.default_rng(0).permutation(len(texts))), _SHARD_DOCUMENTS))
    for number, shard in enumerate(shards, 1):
        name = checksum("\0".join(document.text for document in shard).encode(errors="replace"))
        if not (path := out / f"{name}.safetensors").exists():
            sources = [Windows(document, teacher.vocabulary) for document in teacher.tokenize(shard)]
            windows = ((source, window) for source in sources for window in source.cover())
            write_bytes(path, _pack(filter(None, teacher.map_windows(partial(_example, teacher), windows))))
            _LOG.info("shard %d of %d: %d words", number, len(shards), sum(len(s.document.tokens) for s in sources))


class Distilled:
    """The examples of a folder in a random order, which the epochs read through in turn."""

    def __init__(self, folder: Path, labels: Labels, seed: int) -> None:
        if read_config(folder, _Teacher).labels != labels:
            raise InputError(f"{folder}: the teacher had other labels; train teacher and student on the same corpus")
        examples = [example for path in sorted(folder.glob("*.safetensors")) for example in _unpack(path)]
        if not examples:
            raise InputError(f"{folder}: no labelled text; fill it with `discparse distil`")
        self._examples = [examples[i] for i in np.random.default_rng(seed).permutation(len(examples))]

    def draw(self, epoch: int, words: int) -> list[Example]:
        size = len(self._examples)
        count = min(size, words * size // sum(len(example.window) for example in self._examples))
        return [self._examples[i % size] for i in range(epoch * count, (epoch + 1) * count)]
