"""The boundary between the stages and the network: arrays in, arrays out."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime

from discparse.errors import ModelError
from discparse.nn.shapes import Array

HEADS = ("words", "units", "arguments", "senses")


class Backend(Protocol):
    # How many windows to encode in one call, and whether calls should run on several threads at once.
    batch_size: int
    concurrent: bool

    def encode(self, windows: Sequence[tuple[Array, Array]]) -> list[Array]:
        """From each window's pieces and its words' first pieces, the layers [3, words, width]."""

    def run(self, head: str, *inputs: Array) -> Sequence[Array]:
        """The forward pass of one of HEADS."""


class Graph:
    """An ONNX file that runs on the calling thread alone, so that its result never depends on the thread count."""

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        try:
            self._session = onnxruntime.InferenceSession(
                path,
                options,
                providers=["CPUExecutionProvider"],
                disabled_optimizers=["SkipLayerNormFusion"],  # The fused kernel is slower than its two parts.
            )
        except Exception as error:  # ONNX Runtime's errors share no other base.
            raise ModelError(f"{path}: not a readable ONNX graph; copy or install the model again") from error
        self._names = [entry.name for entry in self._session.get_inputs()]
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, *inputs: Array) -> list[Array]:
        return list(self._session.run(None, dict(zip(self._names, inputs, strict=True))))


class OnnxBackend:
    """One window a call: dynamic quantization takes its scales from the batch, so neighbours would change a result."""

    batch_size = 1
    concurrent = True

    def __init__(self, folder: Path) -> None:
        self._graphs = {name: Graph(folder / f"{name}.onnx") for name in ("encoder", *HEADS)}

    def encode(self, windows: Sequence[tuple[Array, Array]]) -> list[Array]:
        return [self._graphs["encoder"](pieces[None], firsts)[0] for pieces, firsts in windows]

    def run(self, head: str, *inputs: Array) -> Sequence[Array]:
        return self._graphs[head](*inputs)


def softmax(scores: Array, axis: int = -1) -> Array:
    powers = np.exp(scores - scores.max(axis, keepdims=True))
    return np.asarray(powers / powers.sum(axis, keepdims=True))


def sigmoid(scores: Array) -> Array:
    return np.asarray(0.5 * (1 + np.tanh(0.5 * scores)))
