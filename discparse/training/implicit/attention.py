"""Draw what bi-attention attends to, layer by layer (Bai and Zhao's figure 6)."""

from pathlib import Path

import torch

from discparse.components.pair_classifier import PairClassifier
from discparse.errors import InputError, ModelError, require
from discparse.formats.files import atomic_write
from discparse.nn.biattention import DeepBiAttention
from discparse.pipeline.parser import Parser

_INCHES_PER_WORD = 0.22


def draw_attention(parser: Parser, arg1: str, arg2: str, path: Path) -> None:
    classifier = parser.extractor.implicit
    if not (isinstance(classifier, PairClassifier) and isinstance(network := classifier.network, DeepBiAttention)):
        raise ModelError("this classifier has no attention to draw; use --implicit biattention")
    if (form := path.suffix.lower()[1:]) not in ("png", "svg", "pdf"):
        raise InputError(f"{path}: name a .png, .svg or .pdf file")
    pair = parser.pair(arg1, arg2)
    with torch.inference_mode():
        maps = network.attention_maps(*classifier.sides([pair]))
    if not maps:
        raise ModelError("this classifier was trained with attention=false; give another")
    words = [argument.words[: network.shape.length] for argument in (pair.arg1, pair.arg2)]
    side = 1.6 + _INCHES_PER_WORD * max(map(len, words))
    figure = require("matplotlib.figure", "train").Figure((side * len(maps), side * 2), layout="constrained")
    for layer, (both, panels) in enumerate(zip(maps, figure.subplots(2, len(maps), squeeze=False).T, strict=True), 1):
        for reader, (weights, panel) in enumerate(zip(both, panels, strict=True)):
            figure.colorbar(panel.imshow(weights[0], cmap="Blues", vmin=0), shrink=0.6)
            panel.set_title(f"Layer {layer}: Arg{reader + 1} attends to Arg{2 - reader}", fontsize=10)
            panel.set_yticks(range(len(words[reader])), words[reader], parse_math=False)
            panel.set_xticks(range(len(words[1 - reader])), words[1 - reader], rotation=90, parse_math=False)
    with atomic_write(path) as file:
        figure.savefig(file, format=form)
