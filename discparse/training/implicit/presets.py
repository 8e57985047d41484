"""Named configurations: the papers' own, narrow ones for small machines, and those of the shipped classifiers."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec.structs import replace

from discparse.errors import InputError
from discparse.nn.pair_shapes import BiAttentionShape, CgnnShape, PairShape, Size

_Amount = Annotated[float, msgspec.Meta(ge=0)]


class Schedule(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """With `balance`, each epoch draws equally often from every label. Adam's rate decays; AdaGrad's is kept."""

    optimizer: Literal["adagrad", "adam"] = "adagrad"
    learning_rate: _Amount = 0.001
    batch_size: Size = 64
    epochs: Size = 30
    l2: _Amount = 0.0
    clip: _Amount = 0.0
    balance: bool = False


class Preset(msgspec.Struct, frozen=True):
    """`assumed` lists what the paper leaves open."""

    shape: PairShape
    schedule: Schedule
    assumed: tuple[str, ...] = ()

    def changed(self, changes: Mapping[str, Any]) -> "Preset":
        """Values may be given as text. A list's items are parted by commas."""
        shape, schedule = msgspec.to_builtins(self.shape), msgspec.to_builtins(self.schedule)
        for name, value in changes.items():
            part = schedule if name in schedule else shape
            if name not in part or name == "type":
                raise InputError(f"no setting {name}; choose from {', '.join([*shape, *schedule][1:])}")
            part[name] = value.split(",") if isinstance(part[name], tuple) and isinstance(value, str) else value
        try:
            return msgspec.convert(
                {"shape": shape, "schedule": schedule, "assumed": self.assumed}, Preset, strict=False
            )
        except msgspec.ValidationError as error:
            raise InputError(f"{error}; `discparse experiment --list` shows the settings") from error


_BOTH = (
    "30 epochs, of which the best on dev is kept",
    "vectors are scaled to a standard deviation of 0.3; a word without one is unknown",
    "batches hold pairs of similar length, and padding is masked",
)
_BAI = Preset(
    BiAttentionShape(),
    Schedule(clip=1.0),
    (
        *_BOTH,
        "from the authors' code: gradients clipped at 1, no weight decay or resampling, scaled attention scores",
        "BPE is learnt on the training arguments, lower-cased",
        "the connective classifier learns from the first inserted connective",
    ),
)
_QUICK = Schedule(optimizer="adam", learning_rate=0.003, epochs=5, clip=1.0)

PRESETS = {
    "qin2016": Preset(
        CgnnShape(),
        Schedule(l2=1e-5, balance=True),
        (
            *_BOTH,
            "batches of 64, and an L2 weight of 1e-5",
            "balanced resampling, which the paper's high recall suggests",
            "tanh filters; the gated unit and its comparisons keep the width of their input",
            "word vectors are tuned",
        ),
    ),
    "bai2018-ji": _BAI,
    "bai2018-lin": replace(_BAI, shape=BiAttentionShape(blocks=5)),
    "bai2018-classes": replace(_BAI, shape=BiAttentionShape(blocks=5, size=3)),
    "cgnn-narrow": Preset(
        CgnnShape(length=40, word_width=48, tag_width=16, filters=64, sizes=(2,), tune_vectors=False),
        replace(_QUICK, balance=True, epochs=4),
    ),
    "biattention-narrow": Preset(
        BiAttentionShape(
            length=30,
            word_width=32,
            subword_width=8,
            context_width=32,
            size=3,
            embedding_dropout=0.2,
            block_dropout=0.0,
        ),
        _QUICK,
    ),
    "cgnn": Preset(
        CgnnShape(
            word_width=192,
            tag_width=32,
            filters=128,
            sizes=(1, 2, 3),
            tune_vectors=False,
            embedding_dropout=0.3,
            classifier_dropout=0.3,
        ),
        replace(_QUICK, learning_rate=0.001, batch_size=32, epochs=8),
    ),
    "biattention": Preset(
        BiAttentionShape(length=60, word_width=48, subword_width=16, context_width=112, blocks=2, size=3),
        replace(_QUICK, learning_rate=0.001, batch_size=32),
    ),
}
