"""Word vectors, from a word2vec file or from the embeddings of a parser's encoder."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from discparse.errors import InputError, require
from discparse.nn.shapes import Array
from discparse.pipeline.model import ModelConfig, load_vocabulary, model_folder, read_config
from discparse.pipeline.networks import load_network

_COMMON = 20_000  # So many frequent words are kept beside those of the corpus, for texts yet unseen.
_DEVIATION = 0.3


class Vectors:
    def __init__(self, name: str, rows: dict[str, Array], *, reducible: bool) -> None:
        self.words, self._matrix = tuple(rows), np.stack(list(rows.values()))
        self._name, self._reducible = name, reducible

    def check(self, width: int) -> None:
        own = self._matrix.shape[1]
        if width > own or (width < own and not self._reducible):
            raise InputError(
                f"{self._name}: its vectors have {own} dimensions, not {width}; "
                f"give other vectors, or add --set word_width={own}"
            )

    def matrix(self, width: int) -> Array:
        """An encoder's embeddings are reduced to their principal components."""
        self.check(width)
        matrix = self._matrix
        if self._reducible:
            matrix = matrix - matrix.mean(0)
            matrix = matrix @ np.linalg.eigh(matrix.T @ matrix)[1][:, ::-1][:, :width]
        return np.asarray(matrix * _DEVIATION / (matrix.std() or 1), np.float32)


def file_vectors(path: Path, words: Iterable[str]) -> Vectors:
    """word2vec's binary format if the name has .bin, or else its text format. Either may be compressed."""
    loader = require("gensim.models", "train").KeyedVectors.load_word2vec_format
    try:
        known = loader(path.resolve(), binary=".bin" in path.suffixes, unicode_errors="replace")
    except (ValueError, EOFError, OSError, MemoryError) as error:
        raise InputError(
            f"{path}: not word2vec vectors ({str(error)[:100]}); a binary file needs .bin in its name, and the first "
            "line gives the numbers of words and of dimensions"
        ) from error
    wanted = [*known.index_to_key[:_COMMON], *(form for word in words for form in (word, word.lower()))]
    if not (rows := {word: known[word] for word in wanted if word in known}):
        raise InputError(f"{path}: holds no vectors; give another file")
    return Vectors(str(path), rows, reducible=False)


def encoder_vectors(model: str, words: Iterable[str]) -> Vectors:
    """A lower-cased word's vector is the mean of its pieces' embeddings."""
    folder = model_folder(model)
    vocabulary, network = load_vocabulary(folder), load_network(folder, read_config(folder, ModelConfig))
    embeddings = network.encoder.transformer.get_input_embeddings().weight.detach().numpy()
    common = (vocabulary.tokenizer.decode([piece]).strip() for piece in range(min(_COMMON, len(embeddings))))
    wanted = dict.fromkeys(word.lower() for word in [*filter(str.isalpha, common), *words])
    return Vectors(model, {word: embeddings[vocabulary.pieces(f" {word}")].mean(0) for word in wanted}, reducible=True)
