"""Train the parser's network on a labelled corpus, and on text that a teacher has labelled."""

import logging
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from discparse.components.extractor import Extractor
from discparse.components.implicit import Joint
from discparse.components.torch_backend import TorchBackend, torch_device
from discparse.components.windows import Vocabulary
from discparse.errors import InputError
from discparse.formats.corpus import LabelledDocument
from discparse.nn.int8 import freeze_in_int8, int8_is_fastest
from discparse.nn.network import Network, has_fast_bfloat16
from discparse.nn.shapes import Labels
from discparse.pipeline.model import checksum
from discparse.resources.senses import TYPES
from discparse.training.batches import sorted_batches
from discparse.training.checkpoint import Checkpoint
from discparse.training.distillation import Distilled
from discparse.training.evaluation import Development, summary
from discparse.training.examples import Example, GoldExamples
from discparse.training.labels import collect_labels
from discparse.training.loss import batch_loss
from discparse.training.saving import finish_model, save_model
from discparse.training.settings import TrainingSettings
from discparse.training.start import starting_network

_LOG = logging.getLogger(__name__)
_WARM_UP = 0.05


def _check(corpus: Sequence[LabelledDocument]) -> None:
    for annotation in (annotation for item in corpus for annotation in item.annotations):
        if annotation.type not in TYPES:
            raise InputError(
                f"{annotation.doc_id}: a relation has the type {annotation.type!r}; keep only {', '.join(TYPES)}"
            )


def _optimizer(network: Network, settings: TrainingSettings) -> torch.optim.AdamW:
    wide = network.encoder.transformer.config.hidden_size > 512
    rate = settings.learning_rate or (8e-4 if network.architecture.adapter_rank else 7e-5 if wide else 2.5e-4)
    trained = {name: weight for name, weight in network.named_parameters() if weight.requires_grad}
    groups = [
        {"params": [w for name, w in trained.items() if name.startswith("encoder.") == inside], "peak": peak}
        for inside, peak in ((True, rate), (False, settings.head_learning_rate))
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)


def _speed_up(network: Network, vocabulary: Vocabulary, sample: Example) -> None:
    """Use the arithmetic that is fastest on this processor."""
    frozen = bool(network.architecture.adapter_rank)
    if network.device.type == "cpu" and has_fast_bfloat16(network.device):
        network.encoder.transformer.set_attn_implementation("eager")
        for module in network.encoder.modules():
            if frozen and isinstance(module, torch.nn.Linear) and not module.weight.requires_grad:
                module.bfloat16()
    elif frozen and int8_is_fastest(network.device):
        pieces, firsts = vocabulary.encode(sample.window)
        freeze_in_int8(network.encoder, torch.from_numpy(pieces[None]), torch.from_numpy(firsts))


def _run_epoch(
    network: Network,
    vocabulary: Vocabulary,
    optimizer: torch.optim.AdamW,
    batches: Sequence[Sequence[Example]],
    epoch: int,
    epochs: int,
) -> float:
    network.train()
    total = 0.0
    for step, batch in enumerate(tqdm(batches, f"epoch {epoch + 1}/{epochs}", leave=False, disable=None)):
        done = (epoch + (step + 0.5) / len(batches)) / epochs
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * min(done / _WARM_UP, (1 - done) / (1 - _WARM_UP))
        loss = batch_loss(network, vocabulary, batch)
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5.0, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        total += loss.item()
        _LOG.debug("step %d of %d, loss %.3f", step + 1, len(batches), loss.item())
    network.eval()
    return total / len(batches)


def _dev_f1(network: Network, vocabulary: Vocabulary, labels: Labels, dev: Sequence[LabelledDocument]) -> float:
    extractor = Extractor(backend=TorchBackend(network), labels=labels, implicit=Joint(labels.senses))
    scores = Development(dev, extractor, vocabulary).score(extractor)
    _LOG.info("dev F1: %s", summary(scores))
    return scores.measures["overall"].f1


def train(
    corpus: Sequence[LabelledDocument],
    out: Path,
    settings: TrainingSettings,
    *,
    dev: Sequence[LabelledDocument] = (),
    distilled: Path | None = None,
    device: str = "cpu",
    int8: bool = False,
) -> None:
    """Write the epoch that is best on `dev`, or else the last, to `out`. The same call resumes an interrupted run."""
    _check(corpus)
    place = torch_device(device)
    data = checksum(repr([(item.document.id, item.annotations, item.units) for item in [*corpus, *dev]]).encode())
    checkpoint = Checkpoint(out, asdict(settings) | {"corpus": data, "teacher": distilled is not None})
    state = checkpoint.load()
    torch.manual_seed(settings.seed)
    network, vocabulary, labels = starting_network(settings, collect_labels(corpus))
    if int8 and network.architecture.adapter_rank:
        raise InputError("an int8 model holds its whole encoder, and an adapter does not; drop one of the two options")
    gold = [GoldExamples(item, vocabulary, labels) for item in corpus if item.document.tokens]
    silver = Distilled(distilled, labels, settings.seed) if distilled else None
    network.to(place).eval()
    _speed_up(network, vocabulary, next(gold[0].draw(np.random.default_rng(0))))
    optimizer = _optimizer(network, settings)
    done, best = (state["done"], state["best"]) if state else (0, -1.0)
    if state:
        _LOG.info("resuming after epoch %d", done)
        network.load_state_dict(state["weights"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
    else:
        checkpoint.save(done=0, best=best, weights={}, optimizer=optimizer.state_dict())
    for epoch in range(done, settings.epochs):
        random = np.random.default_rng([settings.seed, epoch])
        torch.manual_seed(int(random.integers(2**31)))
        examples = [example for document in gold for example in document.draw(random)]
        examples += silver.draw(epoch, settings.distilled_words) if silver else []
        lengths = [len(vocabulary.encode(example.window)[0]) for example in examples]
        batches = sorted_batches(examples, lengths, settings.batch_size, random)
        loss = _run_epoch(network, vocabulary, optimizer, batches, epoch, settings.epochs)
        _LOG.info("epoch %d of %d: loss %.3f", epoch + 1, settings.epochs, loss)
        score = _dev_f1(network, vocabulary, labels, dev) if dev else 0.0
        if score >= best:
            best = score
            save_model(out, network, vocabulary, labels)
        checkpoint.save(done=epoch + 1, best=best, weights=network.trained_weights(), optimizer=optimizer.state_dict())
    finish_model(out, corpus, dev, device=device, int8=int8, overlap=settings.overlap)
    checkpoint.remove()
