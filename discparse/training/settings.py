"""What a training run is told."""

from dataclasses import dataclass

__all__ = ["TrainingSettings"]


@dataclass(frozen=True, kw_only=True)
class TrainingSettings:
    """`start` is a discparse model, by name or folder. Without it, training begins from the pretrained `encoder`."""

    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    start: str | None = None
    width: int = 192
    adapter_rank: int = 0
    frozen_layers: int = 0
    epochs: int = 6
    batch_size: int = 4
    # By default 2.5e-4 for a narrow encoder, 7e-5 for a wide one and 8e-4 for adapters.
    learning_rate: float | None = None
    head_learning_rate: float = 1.5e-3
    dropout: float = 0.1
    # Words of teacher-labelled text to add to each epoch.
    distilled_words: int = 400_000
    # Pieces of earlier sentences that a window of the finished model opens with. It always has the last sentence.
    overlap: int = 0
    seed: int = 1
