"""A model's scores on a corpus in CoNLL-2016 layout.

python benchmarks/accuracy.py CORPUS MODEL PART...

The parts are f1, conventions, senses, confidence, syntax and int8.
"""

import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np

import discparse
from discparse import Document
from discparse.components.confidence import confidence
from discparse.conll_scorer import score_exact
from discparse.conll_scorer.offsets import by_characters
from discparse.formats.conll import as_annotations
from discparse.formats.corpus import read_corpus
from discparse.pipeline.model import model_folder
from discparse.pipeline.networks import torch_backend
from discparse.training.evaluation import Development, calibrate, calibration_error, correctness, summary

FOLDS = 5


class Benchmark:
    def __init__(self, folder: Path, model: str) -> None:
        self.corpus, self.model = read_corpus(folder), model
        self.gold = [annotation for item in self.corpus for annotation in item.annotations]
        self.tokenized = [item.document for item in self.corpus]
        self.raw = [Document(document.id, document.text) for document in self.tokenized]

    def _report(self, name: str, parses: Iterable[Document], *, offsets: bool = False) -> None:
        sides = self.gold, as_annotations(parses)
        sides = [by_characters(side, name, each=False) for side in sides] if offsets else sides
        print(f"{name:24}{summary(score_exact(*sides))}")

    def f1(self) -> None:
        parser = discparse.load(self.model)
        self._report("gold tokens", parser.pipe(self.tokenized))
        self._report("raw text", parser.pipe(self.raw), offsets=True)

    def conventions(self) -> None:
        for name in ("gdtb", "pdtb3", "pdtb2"):
            self._report(name, discparse.load(self.model, convention=name).pipe(self.tokenized))

    def int8(self) -> None:
        """The graphs, against the same stored weights run by torch in floating point."""
        parser = discparse.load(self.model)
        backend = torch_backend(model_folder(self.model), parser.config, "cpu", parser.threads)
        self._report("ONNX int8", parser.pipe(self.tokenized))
        self._report(
            "torch", replace(parser, extractor=replace(parser.extractor, backend=backend)).pipe(self.tokenized)
        )

    def senses(self) -> None:
        """Accuracy with the arguments given."""
        for name in ("joint", "cgnn", "biattention") if self.model == "fast" else ("joint",):
            parser = discparse.load(self.model, implicit=name)
            found = [relation for item in self.corpus for relation in parser.label(item.document, item.annotations)]
            right = [(a.type == "Explicit", r.sense in a.senses) for a, r in zip(self.gold, found, strict=True)]
            explicit, other = (fmean(hit for kind, hit in right if kind == wanted) for wanted in (True, False))
            print(f"{name:24}explicit {100 * explicit:.1f}, non-explicit {100 * other:.1f}")
            self._report("  end to end", parser.pipe(self.tokenized))

    def confidence(self) -> None:
        """Each fold of the documents gets its confidences from a calibration on the other folds."""
        parser = discparse.load(self.model)
        development = Development(self.corpus, parser.extractor, parser.vocabulary, parser.config.overlap)
        found = development.find(parser.extractor)
        fold = {document.id: number % FOLDS for number, document in enumerate(self.tokenized)}
        fits = [calibrate([pair for pair in found if fold[pair[0].doc_id] != n], self.gold) for n in range(FOLDS)]
        sure = np.array([confidence(fits[fold[a.doc_id]], finding.kind, finding.chances) for a, finding in found])
        right = correctness([annotation for annotation, _ in found], self.gold)
        print(f"calibration error {calibration_error(sure, right):.3f}")
        for floor in (0, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8):
            kept = right[sure >= floor]
            print(
                f"  from {floor:.1f}: precision {100 * kept.mean():.1f}, recall {100 * kept.sum() / len(self.gold):.1f}"
            )

    def syntax(self) -> None:
        """From raw text. A word counts only if its characters, and its head's, are those of a gold word.

        The corpus gives punctuation no head, so the heads leave it out.
        """

        def facts(documents: Iterable[Document]) -> dict[str, set]:
            found: dict[str, set] = {"tokens": set(), "sentences": set(), "XPOS": set(), "heads": set()}
            for d in documents:
                for (first, end), syntax in zip(d.sentences, d.syntax, strict=True):
                    words = [(d.id, token) for token in d.tokens[first:end]]
                    found["sentences"].add((d.id, words[0][1].start, words[-1][1].end))
                    found["tokens"].update(words)
                    found["XPOS"].update(zip(words, syntax.tags, strict=True))
                    arcs = zip(words, syntax.heads, syntax.labels, strict=False)
                    found["heads"].update(
                        (word, head and words[head - 1]) for word, head, label in arcs if label not in ("", "punct")
                    )
            return found

        gold, ours = facts(self.tokenized), facts(discparse.load(self.model, syntax=True).pipe(self.raw))
        print(", ".join(f"{n} F1 {200 * len(gold[n] & ours[n]) / (len(gold[n]) + len(ours[n])):.1f}" for n in gold))


if __name__ == "__main__":
    benchmark = Benchmark(Path(sys.argv[1]), sys.argv[2])
    for part in sys.argv[3:]:
        getattr(benchmark, part)()
