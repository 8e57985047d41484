"""Write a trained network as a model folder."""

import json
import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import torch

from discparse.components.windows import Vocabulary
from discparse.formats.corpus import LabelledDocument
from discparse.formats.files import write_bytes
from discparse.nn.network import Network
from discparse.nn.shapes import Labels
from discparse.nn.weights import Precision, pack_weights
from discparse.pipeline.loading import load
from discparse.pipeline.model import WEIGHTS, ModelConfig, checksum, load_vocabulary, read_config, write_config
from discparse.pipeline.networks import ENCODER, load_network
from discparse.training.evaluation import Development, summary
from discparse.training.export import export_graphs

_LOG = logging.getLogger(__name__)


def _write_weights(folder: Path, network: Network, precision: Precision) -> str:
    packed = pack_weights(network.stored_weights(), precision)
    write_bytes(folder / WEIGHTS, packed)
    return checksum(packed)


def save_model(folder: Path, network: Network, vocabulary: Vocabulary, labels: Labels) -> None:
    adapter = network.architecture.adapter_rank > 0
    if not adapter:
        encoder = network.encoder.transformer.config.to_diff_dict()
        encoder.pop("_name_or_path", None)
        write_bytes(folder / ENCODER, json.dumps(encoder, indent=1).encode())
    write_bytes(folder / "tokenizer.json", vocabulary.tokenizer.to_str().encode())
    weights = _write_weights(folder, network, "float16" if adapter else "float32")
    name = folder.resolve().name
    write_config(folder, ModelConfig(name=name, checksum=weights, architecture=network.architecture, labels=labels))


def compact(folder: Path, corpus: Sequence[LabelledDocument]) -> None:
    """Add int8 graphs for the CPU, and keep the weights in int8 too, for training and CUDA."""
    config, vocabulary = read_config(folder, ModelConfig), load_vocabulary(folder)
    longest = max((item.document for item in corpus), key=lambda document: len(document.tokens))
    export_graphs(load_network(folder, config), folder, vocabulary, longest)
    weights = _write_weights(folder, load_network(folder, config), "int8")
    write_config(folder, replace(config, onnx=True, checksum=weights))


def finish_model(
    folder: Path,
    corpus: Sequence[LabelledDocument],
    dev: Sequence[LabelledDocument],
    *,
    device: str,
    int8: bool,
    overlap: int = 0,
) -> None:
    """Compact the saved model if asked, choose its thresholds and calibration on `dev`, and write its card."""
    write_config(folder, replace(read_config(folder, ModelConfig), overlap=overlap))
    if int8:
        compact(folder, corpus)
    parser = load(folder, device=device, threads=torch.get_num_threads())
    relations = sum(len(item.annotations) for item in corpus)
    card = [
        f"# {parser.config.name}",
        f"A discparse model on `{parser.config.architecture.pretrained}`, trained on {len(corpus)} documents with "
        f"{relations} relations. The licences of that encoder and of those documents apply to it.",
    ]
    if dev:
        development = Development(dev, parser.extractor, parser.vocabulary, overlap)
        tuned = development.tune(parser.extractor)
        write_config(folder, replace(parser.config, thresholds=tuned.thresholds, calibration=tuned.calibration))
        scores = summary(development.score(tuned))
        _LOG.info("dev F1 of the finished model: %s", scores)
        card.append(f"F1 on the {len(dev)} documents that chose its epoch and thresholds, from their tokens: {scores}.")
    write_bytes(folder / "README.md", "\n\n".join(card).encode() + b"\n")
