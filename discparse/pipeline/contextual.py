"""ELMo or a transformer for bi-attention's contextual slot. Each reads an argument on its own."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
import torch

from discparse.components.pair_classifier import ContextSource, Contextual
from discparse.components.windows import Vocabulary, Window
from discparse.errors import ModelError, require
from discparse.nn.elmo import Elmo, ElmoOptions
from discparse.nn.network import WordEncoder
from discparse.nn.shapes import Array
from discparse.pipeline.networks import pretrained_encoder, pretrained_tokenizer

_WORDS_AT_ONCE = 60  # Eight pieces each still fit any encoder.


def read_elmo(folder: Path) -> Elmo:
    """`folder` holds AllenNLP's two files: one whose name ends in options.json, and one in .hdf5."""
    described = sorted(folder.glob("*options.json"))
    stored = sorted(folder.glob("*weights.hdf5")) or sorted(folder.glob("*.hdf5"))
    if len(described) != 1 or len(stored) != 1:
        raise ModelError(f"{folder}: expected one ELMo options.json and one weights.hdf5; put just those two there")
    try:
        options = msgspec.json.decode(described[0].read_bytes(), type=ElmoOptions)
    except msgspec.DecodeError as error:
        raise ModelError(f"{described[0]}: {error}; give the options file of an ELMo model") from error
    try:
        with require("h5py", "train").File(stored[0]) as file:
            for name, shape in options.shapes().items():
                if (found := getattr(file.get(name), "shape", "missing")) != shape:
                    raise ModelError(
                        f"{stored[0]}: {name} is {found}, but {described[0].name} calls for {shape}; "
                        "give the two files of one model"
                    )
            return Elmo(options, {name: torch.from_numpy(file[name][...]).float() for name in options.shapes()})
    except OSError as error:
        raise ModelError(f"{stored[0]}: not a readable HDF5 file; download it again") from error


def _transformer(name: str) -> Contextual:
    encoder, vocabulary = WordEncoder(pretrained_encoder(name)).eval(), Vocabulary(pretrained_tokenizer(name))

    @torch.inference_mode()
    def encode(words: Sequence[str]) -> Array:
        window = Window(np.arange(len(words)), [f" {word}" for word in words], np.zeros(len(words), np.int64))
        pieces, firsts = map(torch.from_numpy, vocabulary.encode(window))
        layers: Array = encoder(pieces[None], firsts).numpy()
        return layers

    def layers(words: Sequence[str]) -> Array:
        size = (
            len(words) if sum(len(vocabulary.pieces(f" {w}")) for w in words) <= 8 * _WORDS_AT_ONCE else _WORDS_AT_ONCE
        )
        return np.concatenate([encode(words[first : first + size]) for first in range(0, len(words), size)], 1)

    return lambda arguments: list(map(layers, arguments))


def load_contextual(source: ContextSource) -> Contextual:
    if source.kind == "transformer":
        return _transformer(source.name)
    elmo = read_elmo(Path(source.name))
    return lambda arguments: [layers.numpy() for layers in elmo(arguments)]
