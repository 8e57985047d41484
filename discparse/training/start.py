"""The network with which training begins."""

from dataclasses import replace

import torch
from torch import nn

from discparse.components.windows import Vocabulary
from discparse.nn.dropout import ByteDropout
from discparse.nn.network import Network
from discparse.nn.shapes import Architecture, Labels
from discparse.pipeline.model import ModelConfig, load_vocabulary, model_folder, read_config
from discparse.pipeline.networks import load_network, pretrained_encoder, pretrained_tokenizer
from discparse.training.settings import TrainingSettings

_OUTPUTS = {
    "senses": "senses.senses",
    "pdtb3_senses": "senses.pdtb3_senses",
    "implied_connectives": "senses.implied_connectives",
    "rst_relations": "units.rst_relations",
}


@torch.no_grad()
def _relabel(network: Network, old: Labels, new: Labels) -> None:
    """Give the output layers the new labels, keeping what was learnt about those that both have."""
    for field, path in _OUTPUTS.items():
        before, names = network.get_submodule(path), getattr(new, field)
        assert isinstance(before, nn.Linear)
        after = nn.Linear(before.in_features, max(len(names), 1))
        for row, name in enumerate(getattr(old, field)):
            if name in names:
                after.weight[names.index(name)], after.bias[names.index(name)] = before.weight[row], before.bias[row]
        network.set_submodule(path, after)


def starting_network(settings: TrainingSettings, labels: Labels) -> tuple[Network, Vocabulary, Labels]:
    if settings.start is None:
        shape = Architecture(
            pretrained=settings.encoder,
            width=settings.width,
            adapter_rank=settings.adapter_rank,
            frozen_layers=settings.frozen_layers,
        )
        network = Network(pretrained_encoder(settings.encoder), shape, labels)
        vocabulary = Vocabulary(pretrained_tokenizer(settings.encoder))
    else:
        folder = model_folder(settings.start)
        config = read_config(folder, ModelConfig)
        network, vocabulary = load_network(folder, config), load_vocabulary(folder)
        labels = replace(labels, flags=tuple(sorted({*labels.flags, *config.labels.flags})))
        _relabel(network, config.labels, labels)
    for name, module in list(network.encoder.named_modules()):
        if isinstance(module, nn.Dropout):
            if name.endswith(("self.dropout", "attention.dropout")):
                module.p = 0.0  # Dropout on the attention weights forces a slow path on the CPU.
            else:
                network.encoder.set_submodule(name, ByteDropout(settings.dropout))
    return network, vocabulary, labels
