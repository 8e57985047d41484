"""What the parser's network reads and writes, without torch. A change here is a change of the model format."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

Array = NDArray[Any]

# What a word opens.
NOTHING, SENTENCE, PARAGRAPH = range(3)
# A word's connective tag. RESUME begins the later part of a split connective.
CONNECTIVE_TAGS = OUTSIDE, BEGIN, INSIDE, RESUME = range(4)
# Yes-or-no facts about a word: it opens a clause unit; it is in an attribution; it is the shared subject or auxiliary
# of conjoined verb phrases; it is the verb of a later conjunct.
FLAGS = CUT, ATTRIBUTION, SHARED, CONJUNCT = range(4)
# What a relation hangs on: the first unit of a sentence, a unit related inside its sentence, or a connective.
ANCHOR_KINDS = BETWEEN, WITHIN, EXPLICIT = range(3)
PAIR_TYPES = ("", "Implicit", "EntRel", "AltLex")

# Arguments are sought among the NEIGHBOURS units around the anchor's, of which BEFORE precede it.
NEIGHBOURS, BEFORE = 28, 16
# Sentence distances from -REACH to REACH have their own embeddings; one more marks a place outside the window.
REACH = 4
OUTSIDE_WINDOW = 2 * REACH + 1


@dataclass(frozen=True, kw_only=True)
class Labels:
    """The names of the network's outputs, and what training saw of them."""

    senses: tuple[str, ...]
    pdtb3_senses: tuple[str, ...] = ()
    implied_connectives: tuple[str, ...] = ()
    rst_relations: tuple[str, ...] = ()
    # Pairs of a sense and an implied connective that expressed it.
    expressions: tuple[tuple[str, str], ...] = ()
    # Pairs of the first and a later part of a split connective.
    split_connectives: tuple[tuple[str, str], ...] = ()
    # The FLAGS that had training data.
    flags: tuple[int, ...] = (CUT,)


@dataclass(frozen=True, kw_only=True)
class Architecture:
    """With `adapter_rank`, the encoder `pretrained` stays frozen and is not stored with the model."""

    pretrained: str
    width: int = 192
    adapter_rank: int = 0
    frozen_layers: int = 0
