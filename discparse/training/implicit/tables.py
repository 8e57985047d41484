"""The tables of the two papers: each row changes a preset, and each column is a measure on a task."""

from dataclasses import dataclass
from typing import Any

from discparse.resources.senses import CLASSES

Changes = dict[str, Any]


@dataclass(frozen=True)
class Table:
    """`columns` pairs a task with a measure. With `family`, only presets of that classifier fit."""

    about: str
    preset: str
    rows: dict[str, Changes]
    columns: tuple[tuple[str, str], ...] = (("second-level", "accuracy"),)
    family: str | None = "biattention"


_WHOLE: dict[str, Changes] = {"whole model": {}}
_RES = {"subwords": "none", "context": False}  # The third row of Bai and Zhao's table 3.
_NO_RES = _RES | {"block_residual": False, "every_layer": False}
_TRANSFORMS = {"none": "CNN only", "mlp": "CNN+MLP", "lstm": "CNN+LSTM", "highway": "CNN+Highway", "cgnn": "CNN+CGNN"}
_BINARY = ("precision", "recall", "F1", "accuracy")

TABLES = {
    "one-vs-rest": Table(
        "each class against the rest (Qin's tables 2 and 3; with bai2018-classes, Bai's table 5)",
        "qin2016",
        _WHOLE,
        tuple((task, measure) for task in (*CLASSES, "Expansion+EntRel") for measure in _BINARY),
        None,
    ),
    "four-way": Table(
        "the four classes (Bai's table 5)",
        "bai2018-classes",
        _WHOLE,
        (("four-way", "macro F1"), ("four-way", "accuracy")),
        None,
    ),
    "second-level": Table("PDTB-2's 11 types, or a corpus's own (Bai's table 2)", "bai2018-ji", _WHOLE, family=None),
    "senses": Table("the shared task's 15 senses", "bai2018-ji", _WHOLE, (("senses", "accuracy"),), None),
    "cgnn-1": Table(
        "the gated unit and its comparisons (Qin's table 1)",
        "qin2016",
        {row: {"transform": transform} for transform, row in _TRANSFORMS.items()},
        tuple((task, "F1") for task in CLASSES),
        "cgnn",
    ),
    "bai-3": Table(
        "the modules, added one by one (Bai's table 3)",
        "bai2018-ji",
        {
            "baseline": _NO_RES | {"attention": False},
            "+ bi-attention": _NO_RES,
            "+ Res": _RES,
            "+ subword": {"context": False},
            "+ context": {},
        },
    ),
    "bai-4": Table(
        "the residual connections (Bai's table 4)",
        "bai2018-ji",
        {
            "neither": _NO_RES,
            "Res 1": _RES | {"every_layer": False},
            "Res 2": _RES | {"block_residual": False},
            "both": _RES,
        },
    ),
    "subwords": Table(
        "BPE against characters",
        "bai2018-ji",
        {kind: {"context": False, "subwords": kind} for kind in ("bpe", "characters")},
    ),
    "shared": Table(
        "a stack for each argument against a shared one",
        "bai2018-ji",
        {"separate": _RES, "shared": _RES | {"shared_blocks": True}},
    ),
    "positions": Table("position embeddings", "bai2018-ji", {"without": _RES, "with": _RES | {"positions": True}}),
    "blocks": Table(
        "block type and depth (Bai's figure 5)",
        "bai2018-ji",
        {
            f"{block}, {depth}": _RES | {"block": block, "blocks": depth}
            for block in ("convolution", "gru")
            for depth in range(1, 8)
        },
    ),
}
