"""Stanza's checkpoints in the forms that ship."""

from pathlib import Path
from typing import Any

import onnx
import torch
from stanza.models.tokenization.trainer import Trainer
from torch import Tensor, nn

from discparse.formats.files import atomic_write, write_bytes
from discparse.training.export import onnx_graph


class _OneParagraph(nn.Module):
    """Stanza's tokenizer network on one unpadded sequence, which needs none of the packing that ONNX cannot hold."""

    def __init__(self, network: Any) -> None:
        super().__init__()
        self.network = network

    def forward(self, characters: Tensor, features: Tensor) -> Tensor:
        network = self.network
        inputs = torch.cat([network.embeddings(characters), features], 2)
        states = network.rnn(inputs)[0]
        for convolution in network.conv_res if network.args["conv_res"] else ():
            states = states + convolution(inputs.transpose(1, 2)).transpose(1, 2)
        word, sentence = network.tok_clf(states), network.sent_clf(states)
        upper = network.rnn2(states * (1 - torch.sigmoid(-word * network.args["hier_invtemp"])))[0]
        word, sentence = word + network.tok_clf2(upper), sentence + network.sent_clf2(upper)
        ends = torch.sigmoid(word)
        return torch.cat([1 - ends, ends * torch.sigmoid(-sentence), ends * torch.sigmoid(sentence)], 2)


def export_tokenizer(path: Path) -> None:
    trainer = Trainer(model_file=str(path), device="cpu")
    sample = [torch.zeros(1, 9, dtype=torch.int64), torch.zeros(1, 9, 5)]
    graph = onnx_graph(_OneParagraph(trainer.model), sample, [[1], [1]], int8=False)
    onnx.helper.set_model_props(graph, {"alphabet": "".join(map(trainer.vocab.id2unit, range(2, len(trainer.vocab))))})
    write_bytes(path.with_suffix(".onnx"), graph.SerializeToString())


def halve(path: Path) -> None:
    """Store the weights in float16. Stanza widens them again as it loads."""
    checkpoint = torch.load(path, weights_only=True)
    checkpoint["model"] = {k: v.half() if v.is_floating_point() else v for k, v in checkpoint["model"].items()}
    with atomic_write(path) as file:
        torch.save(checkpoint, file)
