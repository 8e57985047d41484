"""Build a model's network in torch, from a pretrained encoder or from a model folder."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import torch

from discparse.components.torch_backend import TorchBackend, torch_device
from discparse.errors import ModelError, require
from discparse.nn.adapter import merge_adapters
from discparse.nn.network import Network
from discparse.nn.weights import load_weights
from discparse.pipeline.model import WEIGHTS, ModelConfig

ENCODER = "encoder.json"


def _transformers() -> Any:
    transformers = require("transformers", "accurate")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def _from_hub(load: Callable[..., Any], name: str, **options: Any) -> Any:
    """A copy in the cache is used without asking the hub, so that a run offline does not wait for the network."""
    try:
        try:
            return load(name, local_files_only=True, trust_remote_code=False, **options)
        except (OSError, ValueError):
            return load(name, trust_remote_code=False, **options)
    except (OSError, ValueError) as error:
        raise ModelError(
            f"the encoder {name} is not on this machine and could not be downloaded; with a network, run "
            f"`hf download {name}`, then copy the folder ~/.cache/huggingface here"
        ) from error


def pretrained_encoder(name: str) -> Any:
    return _from_hub(_transformers().AutoModel.from_pretrained, name, use_safetensors=True, dtype=torch.float32)


def _whole_tokenizer(name: str, **options: Any) -> Any:
    """When it finds an encoder's configuration but no vocabulary, transformers builds an empty tokenizer."""
    tokenizer = _transformers().AutoTokenizer.from_pretrained(name, **options)
    if len(tokenizer) < 2 * len(tokenizer.all_special_tokens):
        raise ValueError(f"{name} has no vocabulary")
    return tokenizer.backend_tokenizer


def pretrained_tokenizer(name: str) -> Any:
    return _from_hub(_whole_tokenizer, name)


def _stored_encoder(path: Path) -> Any:
    transformers = _transformers()
    try:
        return transformers.AutoModel.from_config(transformers.AutoConfig.for_model(**json.loads(path.read_bytes())))
    except (OSError, ValueError, TypeError) as error:
        raise ModelError(f"{path}: not an encoder's configuration; copy or install the model again") from error


def load_network(folder: Path, config: ModelConfig) -> Network:
    shape = config.architecture
    encoder = pretrained_encoder(shape.pretrained) if shape.adapter_rank else _stored_encoder(folder / ENCODER)
    network = Network(encoder, shape, config.labels)
    load_weights(network, folder / WEIGHTS, network.stored_weights())
    return network.eval()


def torch_backend(folder: Path, config: ModelConfig, device: str, threads: int) -> TorchBackend:
    place = torch_device(device)
    torch.set_num_threads(threads)
    network = load_network(folder, config)
    merge_adapters(network.encoder)
    return TorchBackend(network.to(place))
