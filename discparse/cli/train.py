"""`discparse train` and `discparse distil`."""

import logging
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from discparse.cli import options
from discparse.errors import InputError, require
from discparse.formats.conllu import read_conllu
from discparse.formats.corpus import LabelledDocument, read_corpus
from discparse.formats.files import read_text
from discparse.formats.sources import Refusal, SourceReader, find_sources
from discparse.pipeline.options import MAX_CHARACTERS
from discparse.training.settings import TrainingSettings

_DEFAULTS = TrainingSettings()


def prepare(threads: int | None) -> None:
    """Check the extra, and send progress to standard error."""
    for module in ("transformers", "onnx"):
        require(module, "train")
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
    log = logging.getLogger("discparse")
    log.handlers, log.propagate = [handler], False
    log.setLevel(log.level or logging.INFO)
    if threads:
        require("torch", "train").set_num_threads(threads)


def _with_units(item: LabelledDocument, folder: Path) -> LabelledDocument:
    path = folder / f"{item.document.id}.conllu"
    if not path.exists():
        return item
    document, units = read_conllu(path, item.document.id)
    if len(document.tokens) != len(item.document.tokens):
        raise InputError(f"{path}: its words are not those of parses.json; use the CoNLL-U that the corpus came from")
    return replace(item, units=units)


def _setting(name: str, kind: Any, text: str) -> Callable[[Any], Any]:
    default = getattr(_DEFAULTS, name.removeprefix("--").replace("-", "_"))
    return click.option(name, type=kind, default=default, show_default=True, help=text)


@click.command()
@click.argument("data", type=options.PATH)
@click.argument("out", type=options.PATH)
@click.option("--dev", type=options.PATH, help="Corpus that chooses the epoch, the thresholds and the calibration.")
@click.option("--documents", type=options.PATH, help="Train only on the DocIDs in this file, one a line.")
@click.option("--conllu", type=options.FOLDER, help="Folder of GUM's DOCID.conllu files, for their discourse units.")
@click.option("--distilled", type=options.FOLDER, help="Folder that `discparse distil` wrote.")
@_setting("--encoder", str, "Pretrained encoder: a name on the Hugging Face hub, or a folder.")
@_setting("--start", str, "Begin from this discparse model instead: fast, accurate or a folder.")
@_setting("--width", click.IntRange(6), "Width of the heads.")
@_setting("--adapter-rank", click.IntRange(0), "Freeze the encoder, and train adapters of this rank.")
@_setting("--frozen-layers", click.IntRange(0), "Leave this many of the lowest layers as they are.")
@_setting("--epochs", click.IntRange(1), "Passes over the corpus.")
@_setting("--batch-size", click.IntRange(1), "Windows in a step.")
@_setting("--learning-rate", click.FloatRange(0, min_open=True), "The encoder's peak rate. The default suits its size.")
@_setting("--head-learning-rate", click.FloatRange(0, min_open=True), "The heads' peak rate.")
@_setting("--dropout", click.FloatRange(0, 1), "Dropout inside the encoder.")
@_setting("--distilled-words", click.IntRange(0), "Words from --distilled in each epoch.")
@_setting("--overlap", click.IntRange(0, 128), "Pieces of earlier text in a window when parsing: better, and slower.")
@_setting("--seed", click.IntRange(0), "Seed of every random choice.")
@click.option("--int8", is_flag=True, help="Store the model in int8 with ONNX graphs, as `fast` is.")
@options.device
@options.threads
@options.encoding
def train(
    data: Path,
    out: Path,
    dev: Path | None,
    documents: Path | None,
    conllu: Path | None,
    distilled: Path | None,
    int8: bool,
    device: str,
    threads: int | None,
    encoding: str | None,
    **settings: Any,
) -> None:
    """Train a parser on DATA, a corpus in CoNLL-2016 layout, into the folder OUT.

    After an interruption, the same command goes on from the last finished epoch.
    """
    only = {line.strip() for line in read_text(documents).splitlines()} - {""} if documents else None
    corpus = read_corpus(data, only=only, encoding=encoding)
    if conllu:
        corpus = [_with_units(item, conllu) for item in corpus]
        if not any(item.units for item in corpus):
            raise InputError(f"{conllu}: no DOCID.conllu file with `Discourse=` marks; give GUM's folder dep")
    held_out = read_corpus(dev, encoding=encoding) if dev else []
    prepare(threads)
    from discparse.training import trainer

    trainer.train(
        corpus, out, TrainingSettings(**settings), dev=held_out, distilled=distilled, device=device, int8=int8
    )


@click.command()
@click.argument("teacher")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True, type=options.PATH)
@click.option("-o", "--output", required=True, type=options.PATH, help="Folder for `discparse train --distilled`.")
@click.option("--int8", is_flag=True, help="Run the teacher in int8: faster, and a little less exact.")
@options.device
@options.threads
@options.encoding
@options.fields
def distil(
    teacher: str, inputs: tuple[Path, ...], output: Path, int8: bool, device: str, threads: int | None, **reading: Any
) -> None:
    """Store the probabilities that the model TEACHER gives on unlabelled text, for a student to learn from.

    After an interruption, the same command goes on where it stopped.
    """
    reader = SourceReader(max_characters=MAX_CHARACTERS, **reading)
    texts = []
    for item in (item for source in find_sources(inputs) for item in reader.read(source)):
        if isinstance(item, Refusal):
            raise InputError(item.reason)
        texts.append(item)
    prepare(threads)
    from discparse.training import distillation

    distillation.distil(teacher, texts, output, int8=int8, device=device, threads=threads)
