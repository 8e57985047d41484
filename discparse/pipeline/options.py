"""The choices that decide what a parser outputs."""

from dataclasses import dataclass

from discparse.errors import InputError

MAX_CHARACTERS = 20_000_000
CHOICES = {
    "convention": ("gdtb", "pdtb3", "pdtb2"),
    "senses": ("conll", "pdtb3"),
    "only": ("connectives",),
    "stanza": ("shipped", "default"),
    "device": ("cpu", "cuda"),
}


@dataclass(frozen=True, kw_only=True)
class Options:
    convention: str = "gdtb"
    senses: str = "conll"
    only: str | None = None
    min_confidence: float = 0.0
    line_paragraphs: bool = False
    syntax: bool = False
    stanza: str = "shipped"
    device: str = "cpu"
    max_characters: int = MAX_CHARACTERS

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices and (name, value) != ("only", None):
                raise InputError(f"{name} is {value!r}; choose from {', '.join(choices)}")
        if not 0 <= self.min_confidence <= 1:
            raise InputError(f"min_confidence is {self.min_confidence}; give a probability from 0 to 1")
