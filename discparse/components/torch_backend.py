"""The network in torch: for training, for models without ONNX graphs, and for CUDA."""

from collections.abc import Sequence

import torch

from discparse.errors import InputError
from discparse.nn.network import Network
from discparse.nn.shapes import Array


def torch_device(name: str) -> torch.device:
    if name == "cuda" and not torch.cuda.is_available():
        raise InputError("torch finds no CUDA device; install a CUDA build of torch, or use --device cpu")
    return torch.device(name)


class TorchBackend:
    concurrent = False

    def __init__(self, network: Network) -> None:
        self.network = network
        self.batch_size = 32 if network.device.type == "cuda" else 1

    @torch.inference_mode()
    def encode(self, windows: Sequence[tuple[Array, Array]]) -> list[Array]:
        pieces, firsts = ([torch.from_numpy(array) for array in column] for column in zip(*windows, strict=True))
        layers = self.network.encode(pieces, firsts).cpu()
        return [part.numpy() for part in layers.split([len(first) for first in firsts], 1)]

    @torch.inference_mode()
    def run(self, head: str, *inputs: Array) -> Sequence[Array]:
        outputs = self.network.get_submodule(head)(*(torch.from_numpy(a).to(self.network.device) for a in inputs))
        return [output.cpu().numpy() for output in outputs]
