"""A model folder: its configuration, and the network that it holds. Loading runs no code from the folder."""

import hashlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import msgspec
from tokenizers import Tokenizer

from discparse.components.backends import Backend, OnnxBackend
from discparse.components.confidence import UNCALIBRATED, Calibration
from discparse.components.reader import Thresholds
from discparse.components.windows import MAX_OVERLAP, Vocabulary
from discparse.errors import ModelError
from discparse.formats.files import write_bytes
from discparse.nn.shapes import Architecture, Labels
from discparse.resources import MODELS

FORMAT_VERSION = 1
SHIPPED = ("fast", "accurate")
CLASSIFIERS = ("cgnn", "biattention")
WEIGHTS = "weights.safetensors"
_REMEDY = "copy or install the model again"
_Config = TypeVar("_Config")


@dataclass(frozen=True, kw_only=True)
class ModelConfig:
    """`name` and `checksum` identify the weights. With `onnx`, the folder has int8 graphs for the CPU.

    `overlap` is how many pieces of earlier sentences a window opens with.
    """

    format_version: int = FORMAT_VERSION
    name: str
    checksum: str = ""
    architecture: Architecture
    labels: Labels
    thresholds: Thresholds = field(default_factory=Thresholds)
    calibration: Calibration = UNCALIBRATED
    onnx: bool = False
    overlap: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.overlap <= MAX_OVERLAP:
            raise ValueError(f"overlap is not between 0 and {MAX_OVERLAP}")
        if list(map(len, self.calibration)) != list(map(len, UNCALIBRATED)):
            raise ValueError("calibration has the wrong shape")
        if not {connective for _, connective in self.labels.expressions} <= set(self.labels.implied_connectives):
            raise ValueError("expressions name an unknown connective")


class _Versioned(msgspec.Struct):
    format_version: int


class Signed(msgspec.Struct):
    checksum: str


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def read_config(folder: Path, kind: type[_Config]) -> _Config:
    path = folder / "config.json"
    try:
        data = path.read_bytes()
        if (version := msgspec.json.decode(data, type=_Versioned).format_version) > FORMAT_VERSION:
            raise ModelError(f"{path}: format {version} is newer than this release reads; upgrade discparse")
        return msgspec.json.decode(data, type=kind)
    except OSError as error:
        raise ModelError(f"{path}: {error.strerror}; give a folder that `discparse train` wrote") from error
    except msgspec.DecodeError as error:
        raise ModelError(f"{path}: {error}; give a model of the right kind, or {_REMEDY}") from error


def write_config(folder: Path, config: object) -> None:
    write_bytes(folder / "config.json", msgspec.json.format(msgspec.json.encode(config), indent=1) + b"\n")


def model_folder(model: str | Path, shipped: tuple[str, ...] = SHIPPED) -> Path:
    """A shipped model's name, or a folder. Write `./fast` for a folder of that name."""
    if isinstance(model, str) and model in shipped:
        return MODELS / model
    if not Path(model).is_dir():
        raise ModelError(f"{model}: no such model; give one of {', '.join(shipped)}, or a model folder")
    return Path(model)


def load_vocabulary(folder: Path) -> Vocabulary:
    path = folder / "tokenizer.json"
    try:
        return Vocabulary(Tokenizer.from_file(str(path)))
    except Exception as error:  # The library raises nothing more specific.
        raise ModelError(f"{path}: {error}; {_REMEDY}") from error


def load_backend(folder: Path, config: ModelConfig, device: str, threads: int) -> Backend:
    if config.onnx and device == "cpu":
        return OnnxBackend(folder)
    from discparse.pipeline.networks import torch_backend

    return torch_backend(folder, config, device, threads)
