"""Train one classifier on one task."""

import logging
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy

import numpy as np
import torch
from torch import nn

from discparse.components.lexicon import RESERVED
from discparse.components.pair_classifier import PairClassifier
from discparse.components.threads import batched
from discparse.components.torch_backend import torch_device
from discparse.training.batches import sorted_batches
from discparse.training.implicit.data import Instance, PairData
from discparse.training.implicit.presets import Preset, Schedule
from discparse.training.implicit.tasks import TASKS, Measures

_LOG = logging.getLogger(__name__)
_NO_LABEL = -100


def _length(instance: Instance) -> int:
    return max(len(instance.pair.arg1.words), len(instance.pair.arg2.words))


def evaluate(classifier: PairClassifier, instances: Sequence[Instance], task: str) -> Measures:
    ordered = sorted(instances, key=_length)
    chances = np.concatenate([classifier.classify([i.pair for i in batch]) for batch in batched(ordered, 64)])
    return TASKS[task].score([i.labels for i in ordered], [classifier.senses[best] for best in chances.argmax(1)])


def _loss(classifier: PairClassifier, batch: Sequence[tuple[Instance, str]]) -> torch.Tensor:
    scores, connective_scores = classifier.network(*classifier.sides([instance.pair for instance, _ in batch]))
    labels = torch.tensor([classifier.senses.index(label) for _, label in batch], device=scores.device)
    loss = nn.functional.cross_entropy(scores, labels)
    if connective_scores is None:
        return loss
    known = classifier.model.connectives
    connectives = labels.new_tensor(
        [known.index(i.connective) if i.connective in known else _NO_LABEL for i, _ in batch]
    )
    return loss + nn.functional.cross_entropy(connective_scores, connectives, reduction="sum") / len(batch)


def _draw(
    examples: Sequence[tuple[Instance, str]], schedule: Schedule, random: np.random.Generator
) -> list[list[tuple[Instance, str]]]:
    if schedule.balance:
        counts = Counter(label for _, label in examples)
        shares = [1 / len(counts) / counts[label] for _, label in examples]
        examples = [examples[i] for i in random.choice(len(examples), len(examples), p=shares)]
    return sorted_batches(examples, [_length(instance) for instance, _ in examples], schedule.batch_size, random)


def train_classifier(data: PairData, task: str, preset: Preset, *, seed: int, device: str = "cpu") -> PairClassifier:
    """The classifier of the epoch that is best on the split "dev"."""
    schedule, model, random = preset.schedule, data.describe(task, preset.shape), np.random.default_rng(seed)
    torch.manual_seed(seed)
    classifier = PairClassifier(model)
    network = classifier.network
    with torch.no_grad():
        network.words.weight[:RESERVED] = 0
        network.words.weight[RESERVED:] = torch.from_numpy(data.vectors.matrix(preset.shape.word_width))
    network.to(torch_device(device))
    weights = [weight for weight in network.parameters() if weight.requires_grad]
    kind = torch.optim.Adam if schedule.optimizer == "adam" else torch.optim.Adagrad
    optimizer = kind(weights, lr=schedule.learning_rate, weight_decay=schedule.l2, fused=device == "cpu" or None)
    examples = [(instance, label) for instance in data.instances("train", task) for label in instance.labels]
    best, kept = -1.0, network.state_dict()
    for epoch in range(schedule.epochs):
        network.train()
        for step, batch in enumerate(batches := _draw(examples, schedule, random)):
            if schedule.optimizer == "adam":
                left = 1 - (epoch + step / len(batches)) / schedule.epochs
                optimizer.param_groups[0]["lr"] = schedule.learning_rate * left
            torch.autograd.backward(_loss(classifier, batch))
            if schedule.clip:
                nn.utils.clip_grad_norm_(weights, schedule.clip, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
        network.eval()
        score = evaluate(classifier, data.instances("dev", task), task)[TASKS[task].measure]
        _LOG.info("epoch %d of %d: dev %s %.1f", epoch + 1, schedule.epochs, TASKS[task].measure, 100 * score)
        if score > best:
            best, kept = score, deepcopy(network.state_dict())
    network.load_state_dict(kept)
    return classifier
