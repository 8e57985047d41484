"""Stanza's models, each loaded when it is first needed: ours, or Stanza's own for English."""

import tempfile
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from discparse.components.cleaning import clean_word
from discparse.components.tokenizer import SENTENCE_END, WORD_END, Segmenter, ShippedSegmenter
from discparse.document import Document, Syntax
from discparse.errors import ModelError
from discparse.nn.shapes import Array
from discparse.resources import MODELS

FOLDER = MODELS / "stanza"
_PATHS = {"tokenize": "tokenizer.pt", "pos": "tagger.pt", "depparse": "parser.pt"}
_LONGEST_SENTENCE = 150  # The parser's time grows with the square of this; a longer sentence is parsed in parts.
_SENTENCES_AT_ONCE = 500


def shipped_pipeline(processors: str, **options: Any) -> Any:
    """A Stanza pipeline on our models, which touches neither the network nor Stanza's own folder."""
    import stanza

    paths = {f"{name}_model_path": str(FOLDER / file) for name, file in _PATHS.items() if name in processors}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "resources.json").write_text("{}")
        return stanza.Pipeline(
            "en",
            dir=folder,
            processors=processors,
            download_method=None,
            allow_unknown_language=True,
            lemma_use_identity=True,
            **{"logging_level": "ERROR", "use_gpu": False, **paths, **options},
        )


def _default_pipeline(processors: str, **options: Any) -> Any:
    import stanza

    try:
        return stanza.Pipeline("en", processors=processors, download_method=None, logging_level="ERROR", **options)
    except (OSError, ValueError, KeyError) as error:
        raise ModelError(
            "Stanza's own English models are not installed; run: python -c \"import stanza; stanza.download('en')\""
        ) from error


class PipelineSegmenter:
    """The words of a multi-word token are cut apart only if they spell it."""

    concurrent = False

    def __init__(self, pipeline: Any) -> None:
        self._pipeline = pipeline

    def marks(self, text: str) -> Array:
        marks = np.zeros(len(text), np.int64)
        for sentence in self._pipeline(text).sentences:
            for token in sentence.tokens:
                words = [word.text for word in token.words]
                if "".join(words) == text[token.start_char : token.end_char]:
                    marks[token.start_char + np.cumsum(list(map(len, words))) - 1] = WORD_END
                marks[token.end_char - 1] = WORD_END
            marks[sentence.tokens[-1].end_char - 1] = SENTENCE_END
        return marks


def _joined(parts: list[Any]) -> Syntax:
    """One sentence from the parts that Stanza saw. The roots of later parts hang on the first root."""
    tags = tuple(word.xpos or "" for part in parts for word in part.words)
    heads: list[int] = []
    labels: list[str] = []
    for part in parts:
        start, root = len(heads), heads.index(0) + 1 if 0 in heads else 0
        for word in (word for word in part.words if word.head is not None):
            heads.append(word.head + start if word.head else root)
            labels.append(word.deprel if word.head or not root else "parataxis")
    trees = [str(part.constituency).removeprefix("(ROOT ")[:-1] for part in parts if part.constituency]
    return Syntax(tags, tuple(heads), tuple(labels), f"( {' '.join(trees)} )\n" if trees else None)


class StanzaModels:
    def __init__(self, *, shipped: bool, threads: int) -> None:
        self._shipped, self._threads = shipped, threads

    @cached_property
    def segmenter(self) -> Segmenter:
        if self._shipped:
            return ShippedSegmenter(FOLDER / "tokenizer.onnx")
        return PipelineSegmenter(_default_pipeline("tokenize"))

    def _on_words(self, processors: str) -> Any:
        import torch

        torch.set_num_threads(self._threads)
        return (shipped_pipeline if self._shipped else _default_pipeline)(processors, tokenize_pretokenized=True)

    @cached_property
    def _tagger(self) -> Any:
        return self._on_words("tokenize,pos")

    @cached_property
    def _parser(self) -> Any:
        if not self._shipped:
            try:
                return self._on_words("tokenize,pos,lemma,depparse,constituency")
            except ModelError:  # The user has no constituency parser.
                pass
        return self._on_words("tokenize,pos,lemma,depparse")

    def annotate(self, document: Document, *, parse: bool) -> Document:
        """Add tags, and with `parse` dependencies, unless the document has them."""
        if not document.tokens or (document.syntax and (not parse or any(s.heads for s in document.syntax))):
            return document
        pipeline, syntax = self._parser if parse else self._tagger, []
        words = [clean_word(token.text)[:40].replace(" ", "_") or "_" for token in document.tokens]
        for start in range(0, len(document.sentences), _SENTENCES_AT_ONCE):
            sentences = [
                [words[at : min(at + _LONGEST_SENTENCE, end)] for at in range(first, end, _LONGEST_SENTENCE)]
                for first, end in document.sentences[start : start + _SENTENCES_AT_ONCE]
            ]
            done = iter(pipeline([part for parts in sentences for part in parts]).sentences)
            syntax += [_joined([next(done) for _ in parts]) for parts in sentences]
        return replace(document, syntax=tuple(syntax))
