"""Words a second from raw text to JSON, beside two floors; each stage's share; start-up and memory.

python benchmarks/speed.py TEXTS
"""

import sys
import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch
from common import DISCPARSE, count_words, measure, sample, seconds

import discparse
from discparse.components.stanza_pipeline import shipped_pipeline
from discparse.components.windows import Windows
from discparse.formats.conll import json_lines, system_records
from discparse.pipeline.networks import pretrained_encoder, pretrained_tokenizer

BASELINE, THREADS = "sentence-transformers/all-MiniLM-L6-v2", 2
OTHERS = (
    {"only": "connectives"},
    {"convention": "pdtb3"},
    {"implicit": "cgnn"},
    {"implicit": "biattention"},
    {"syntax": True},
    {"model": "accurate"},
)


def to_json(parser: discparse.Parser, texts: Sequence[str]) -> bytes:
    return b"".join(json_lines(system_records(parser.pipe(texts))))


def bare_encoder(texts: Sequence[str]) -> float:
    """Seconds for float32 passes through transformers: full windows of 192 pieces, in batches of 8."""
    model, tokenizer = pretrained_encoder(BASELINE).eval(), pretrained_tokenizer(BASELINE)
    tokenizer.no_padding()
    tokenizer.no_truncation()
    pieces = torch.tensor([piece for text in texts for piece in tokenizer.encode(text).ids])
    batches = pieces[: len(pieces) // 192 * 192].view(-1, 192).split(8)
    with torch.inference_mode():
        return seconds(lambda: [model(input_ids=batch).last_hidden_state.shape for batch in batches], 2)


def stages(texts: Sequence[str]) -> dict[str, float]:
    """Seconds on one thread."""
    parser = discparse.load(threads=1)
    bare = [discparse.Document("", text) for text in texts]
    documents, parses = parser.tokenize(bare), list(parser.pipe(texts))

    def cut() -> list:
        return [(s, window) for s in (Windows(d, parser.vocabulary) for d in documents) for window in s.cover()]

    windows = cut()
    encoded = parser.extractor.encode(windows)
    return {
        "tokenizer": seconds(lambda: parser.tokenize(bare)),
        "windows": seconds(cut),
        "encoder": seconds(lambda: parser.extractor.encode(windows)),
        "heads and decoding": seconds(lambda: list(map(parser.extractor.extract, encoded))),
        "JSON": seconds(lambda: list(json_lines(system_records(parses)))),
    }


def main(path: Path) -> None:
    texts = sample(path, 24_000)
    words = count_words(texts)
    torch.set_num_threads(THREADS)
    ours, bare = seconds(partial(to_json, discparse.load(threads=THREADS), texts), 3), bare_encoder(texts)
    stanza = shipped_pipeline("tokenize")
    print(f"{words} words, {THREADS} threads; words a second")
    print(f"  fast, raw text to JSON    {words / ours:7.0f}   {bare / ours:.2f} times the baseline")
    print(f"  bare float32 MiniLM-L6    {words / bare:7.0f}")
    print(f"  Stanza's tokenizer alone  {words / seconds(lambda: stanza.bulk_process(texts), 2):7.0f}")
    for options in OTHERS:
        parser = discparse.load(threads=THREADS, **options)
        parser("This loads whatever is loaded late.")
        print(f"  {options!s:32}{words / seconds(partial(to_json, parser, texts)):7.0f}")
    shares = stages(texts)
    print("shares:", ", ".join(f"{name} {time / sum(shares.values()):.0%}" for name, time in shares.items()))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "all.txt").write_text("\n\n".join(texts), encoding="utf-8")
        commands = {
            "import stanza": (sys.executable, "-c", "import stanza"),
            "--help": (*DISCPARSE, "--help"),
            "a short file": (*DISCPARSE, Path(__file__).parent.parent / "examples/ferry.txt"),
            "the whole sample": (*DISCPARSE, Path(folder, "all.txt")),
        }
        for name, command in commands.items():
            print("{:18}{:5.2f} s {:5.0f} MB".format(name, *min(measure(*command) for _ in range(2))))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
