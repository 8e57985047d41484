"""Networks as ONNX graphs, so that parsing needs neither torch nor transformers."""

import logging
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from torch import Tensor, nn

from discparse.components.windows import Vocabulary, Windows
from discparse.document import Document
from discparse.formats.files import write_bytes
from discparse.nn.adapter import merge_adapters
from discparse.nn.int8 import input_ranges, smoothing
from discparse.nn.network import Network
from discparse.nn.shapes import NEIGHBOURS


@contextmanager
def _quiet() -> Iterator[None]:
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        logging.disable(logging.NOTSET)


def onnx_graph(module: nn.Module, inputs: Sequence[Tensor], free: Sequence[Sequence[int]], *, int8: bool) -> Any:
    """`free` lists the axes of each input whose size may change."""
    names = [f"input{number}" for number in range(len(inputs))]
    axes = {name: {axis: f"{name}_{axis}" for axis in own} for name, own in zip(names, free, strict=True)}
    with tempfile.TemporaryDirectory() as scratch, _quiet():
        path = Path(scratch, "graph.onnx")
        torch.onnx.export(module.eval(), tuple(inputs), path, input_names=names, dynamic_axes=axes, dynamo=False)
        if int8:
            # Seven bits for the weights: with eight, processors without VNNI overflow and give other results.
            options: dict[str, Any] = {"per_channel": True, "reduce_range": True, "weight_type": QuantType.QInt8}
            quantize_dynamic(path, path, op_types_to_quantize=["MatMul", "Gather"], **options)
        graph = onnx.load(path)
    onnx.helper.strip_doc_string(graph)
    return graph


class _Smoothed(nn.Module):
    """The same layer, with the range of its largest inputs moved into its weights."""

    def __init__(self, linear: nn.Linear, factors: Tensor) -> None:
        super().__init__()
        self.linear, self.factors = linear, nn.Buffer(factors)
        linear.weight.data /= factors

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = self.linear(inputs * self.factors)
        return outputs


@torch.no_grad()
def export_graphs(network: Network, folder: Path, vocabulary: Vocabulary, sample: Document) -> None:
    """`sample` is a typical text. The network is of no further use afterwards."""
    pieces, firsts = map(torch.from_numpy, vocabulary.encode(next(Windows(sample, vocabulary).cover())))
    pieces = pieces[None]
    merge_adapters(network.encoder)
    network.encoder.transformer.set_attn_implementation("eager")
    for name, ranges in input_ranges(network.encoder, pieces, firsts).items():
        linear = network.encoder.get_submodule(name)
        assert isinstance(linear, nn.Linear)
        network.encoder.set_submodule(name, _Smoothed(linear, smoothing(ranges)))
    words = network.encoder(pieces, firsts)[-1]
    units = anchor = torch.zeros(3, network.architecture.width)
    near = torch.zeros(3, NEIGHBOURS, dtype=torch.int64)
    inputs: dict[str, list[Tensor]] = {
        "encoder": [pieces, firsts],
        "words": [words, torch.zeros_like(firsts)],
        "units": [words, torch.tensor([[0, 1, 0, 1, 0]] * 3)],
        "arguments": [words, units, near[:, :3], near, near.clone()],
        "senses": [anchor.clone(), units, near, torch.zeros(3, 2, NEIGHBOURS)],
    }
    for name, tensors in inputs.items():
        free = [[1], [0]] if name == "encoder" else [[0]] * len(tensors)
        graph = onnx_graph(network.get_submodule(name), tensors, free, int8=name == "encoder")
        write_bytes(folder / f"{name}.onnx", graph.SerializeToString())
