"""Redraw a model's relations as corpora in PDTB style draw them."""

from discparse.components.drafts import Draft
from discparse.components.reader import Reading


class Convention:
    """`gdtb`: the relations stay as the model learnt them, whatever its corpus was."""

    def redraw(self, drafts: list[Draft], reading: Reading) -> list[Draft]:
        return drafts

    def sense(self, sense: str, connective: str) -> str:
        return sense


CONVENTIONS = {"gdtb": Convention()}
