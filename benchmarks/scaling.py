"""How `discparse batch` scales with workers, with the number of documents and with their length.

python benchmarks/scaling.py TEXTS
"""

import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from common import DISCPARSE, count_words, measure, sample


def batch(name: str, texts: Sequence[str], *flags: object) -> None:
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "corpus.jsonl")
        corpus.write_text("".join(json.dumps({"id": n, "text": text}) + "\n" for n, text in enumerate(texts)))
        time, memory = measure(*DISCPARSE, "batch", corpus, "-o", Path(folder, "out"), *flags)
    words = count_words(texts)
    print(f"{name:24}{words:10} words {time:7.1f} s {words / time:7.0f} words/s {memory:6.0f} MB", flush=True)


def main(path: Path) -> None:
    texts = sample(path, 400_000)
    words = " ".join(texts).split()
    batch("1 worker", texts, "--workers", 1)
    batch("2 workers", texts, "--workers", 2)
    batch("10,000 short documents", [" ".join(words[start : start + 30]) for start in range(0, 300_000, 30)])
    for size in (200_000, 2_000_000):
        batch("a corpus", sample(path, size))
    for size in (50_000, 500_000):
        batch("one document", ["\n\n".join(sample(path, size))])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
