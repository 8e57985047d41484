"""The folder of a CGNN or bi-attention classifier."""

from dataclasses import dataclass
from pathlib import Path

import torch

from discparse.components.pair_classifier import PairClassifier, PairModel
from discparse.errors import ModelError
from discparse.formats.files import write_bytes
from discparse.nn.weights import Precision, load_weights, pack_weights
from discparse.pipeline.contextual import load_contextual
from discparse.pipeline.model import (
    CLASSIFIERS,
    FORMAT_VERSION,
    WEIGHTS,
    ModelConfig,
    checksum,
    model_folder,
    read_config,
    write_config,
)


@dataclass(frozen=True, kw_only=True)
class _Config:
    format_version: int = FORMAT_VERSION
    checksum: str
    classifier: PairModel


def save_classifier(folder: Path, classifier: PairClassifier, precision: Precision = "float32") -> None:
    packed = pack_weights(classifier.network.state_dict(), precision)
    write_bytes(folder / WEIGHTS, packed)
    write_config(folder, _Config(checksum=checksum(packed), classifier=classifier.model))


def load_classifier(choice: str | Path, parser: ModelConfig) -> PairClassifier:
    """A shipped classifier or a folder, for use beside the model `parser`."""
    folder = model_folder(choice, CLASSIFIERS)
    model = read_config(folder, _Config).classifier
    source = model.context
    if source and source.kind == "parser" and source.checksum != parser.checksum:
        raise ModelError(
            f"{choice} reads the encoder of the model {source.name} ({source.checksum}), not that of {parser.name} "
            f"({parser.checksum}); use that model, or train a classifier for this one with `discparse train-implicit`"
        )
    if parser.onnx:  # The parser's own threads already fill the cores.
        torch.set_num_threads(1)
    classifier = PairClassifier(model, load_contextual(source) if source and source.kind != "parser" else None)
    load_weights(classifier.network, folder / WEIGHTS, classifier.network.state_dict())
    return classifier
