"""Assemble a parser."""

import os
from pathlib import Path

from discparse.components.conventions import CONVENTIONS
from discparse.components.extractor import Extractor
from discparse.components.implicit import ImplicitClassifier, Joint
from discparse.components.stanza_pipeline import StanzaModels
from discparse.errors import InputError, ModelError
from discparse.pipeline.model import (
    CLASSIFIERS,
    ModelConfig,
    Signed,
    checksum,
    load_backend,
    load_vocabulary,
    model_folder,
    read_config,
)
from discparse.pipeline.options import MAX_CHARACTERS, Options
from discparse.pipeline.parser import Parser

__all__ = ["load"]


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _implicit(choice: str | Path | ImplicitClassifier, config: ModelConfig) -> ImplicitClassifier:
    if choice == "joint":
        return Joint(config.labels.senses)
    if not isinstance(choice, str | Path):
        return choice
    from discparse.pipeline.classifiers import load_classifier

    return load_classifier(choice, config)


def identity(model: str | Path, implicit: str | Path) -> tuple[str, str]:
    """The checksums that tell a model and a classifier from all others, whatever their folders are called."""
    config = read_config(model_folder(model), ModelConfig)
    first = checksum(repr((config.checksum, config.thresholds, config.calibration)).encode())
    return first, "joint" if implicit == "joint" else read_config(model_folder(implicit, CLASSIFIERS), Signed).checksum


def load(
    model: str | Path = "fast",
    *,
    implicit: str | Path | ImplicitClassifier = "joint",
    convention: str = "gdtb",
    senses: str = "conll",
    only: str | None = None,
    min_confidence: float = 0.0,
    line_paragraphs: bool = False,
    syntax: bool = False,
    stanza: str = "shipped",
    device: str = "cpu",
    threads: int | None = None,
    max_characters: int = MAX_CHARACTERS,
) -> Parser:
    """Load `fast`, `accurate` or a model folder. The options are those of `discparse parse`; see docs/python.md."""
    options = Options(
        convention=convention,
        senses=senses,
        only=only,
        min_confidence=min_confidence,
        line_paragraphs=line_paragraphs,
        syntax=syntax,
        stanza=stanza,
        device=device,
        max_characters=max_characters,
    )
    if threads is not None and threads < 1:
        raise InputError(f"threads is {threads}; give 1 or more")
    threads = threads or available_cores()
    folder = model_folder(model)
    config = read_config(folder, ModelConfig)
    if senses == "pdtb3" and not config.labels.pdtb3_senses:
        raise ModelError(f"{model}: its training corpus had no PDTB-3 senses; use --senses conll")
    extractor = Extractor(
        labels=config.labels,
        implicit=_implicit(implicit, config),
        backend=load_backend(folder, config, device, threads),
        thresholds=config.thresholds,
        calibration=config.calibration,
        convention=CONVENTIONS[convention],
        pdtb3_senses=senses == "pdtb3",
        only_connectives=only == "connectives",
    )
    models = StanzaModels(shipped=stanza == "shipped", threads=threads)
    return Parser(config, options, models, load_vocabulary(folder), extractor, threads)
