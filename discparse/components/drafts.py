"""Relations in the making, as positions in a window."""

from dataclasses import dataclass

from discparse.components.reader import Anchored
from discparse.nn.shapes import EXPLICIT, PAIR_TYPES, Array


@dataclass
class Draft:
    kind: int
    connective: list[int]
    arg1: list[int]
    arg2: list[int]
    altlex: bool
    # The probabilities of the anchor, of the arguments' edges and of the units' roles.
    chances: tuple[float, ...]
    senses: Array
    pdtb3_senses: Array
    implied_connectives: Array


def drafts_of(found: Anchored, chances: list[float], types: Array) -> list[Draft]:
    """`chances` are the anchors' probabilities, and `types` [units, 2, PAIR_TYPES] those of the pairs."""
    near, drafts = found.neighbourhoods, []
    for row, anchor in enumerate(found.anchors):
        arg1, arg2 = ([w for w in near.words(row, units) if w not in anchor.connective] for units in found.members[row])
        altlex = False
        if anchor.kind != EXPLICIT:
            pair = types[near.units.of_word[anchor.words[0]], anchor.kind]
            altlex = bool(pair[PAIR_TYPES.index("AltLex")] > pair[PAIR_TYPES.index("Implicit")])
        labels = found.senses[row], found.pdtb3_senses[row], found.implied_connectives[row]
        evidence = (chances[row], *found.argument_chances[row].tolist())
        drafts.append(Draft(anchor.kind, list(anchor.connective), arg1, arg2, altlex, evidence, *labels))
    return drafts
