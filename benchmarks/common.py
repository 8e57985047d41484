"""What the benchmarks share."""

import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import psutil

from discparse import Document
from discparse.formats.sources import SourceReader, find_sources
from discparse.pipeline.options import MAX_CHARACTERS

DISCPARSE = (sys.executable, "-m", "discparse")


def sample(path: Path, words: int) -> list[str]:
    """Texts from each file below `path` in turn, repeated if need be, with about this many words in all."""
    reader = SourceReader(max_characters=MAX_CHARACTERS)
    files = [[d.text for d in reader.read(source) if isinstance(d, Document)] for source in find_sources([path])]
    files, texts = list(filter(None, files)), list[str]()
    while words > 0:
        turn, place = divmod(len(texts), len(files))
        texts.append(" ".join(files[place][turn % len(files[place])].split(" ")[:words]))
        words -= len(texts[-1].split())
    return texts


def count_words(texts: Sequence[str]) -> int:
    return sum(len(text.split()) for text in texts)


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The fastest of the repeats."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


def measure(*command: object) -> tuple[float, float]:
    """A command's seconds, and the peak memory of its own process in MB."""
    started, peak = time.perf_counter(), 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, process.memory_info().rss)
            time.sleep(0.02)
        if process.returncode:
            raise SystemExit(f"failed: {command}")
    return time.perf_counter() - started, peak / 1e6
