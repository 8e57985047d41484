import numpy as np
import pytest

from discparse.components.arguments import choose_arguments
from discparse.components.edges import trim
from discparse.nn.shapes import NEIGHBOURS


@pytest.mark.parametrize("seed", range(20))
def test_sure_scores_are_decoded_exactly(seed):
    """Whatever the order of the arguments, and wherever their gaps."""
    random = np.random.default_rng(seed)
    truth = np.zeros(NEIGHBOURS, int)
    truth[8:16] = random.permutation([1, 2, *random.integers(3, size=6)])
    edges = np.full((NEIGHBOURS, 4), 1e-3)
    edges[[np.flatnonzero(truth == role)[end] for role in (1, 2) for end in (0, -1)], range(4)] = 0.97
    roles = np.eye(3)[truth] * 0.94 + 0.02
    [members], _ = choose_arguments(roles[None], edges[None], np.ones((1, NEIGHBOURS), bool))
    assert (members[0] + 2 * members[1]).tolist() == truth.tolist()


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ('"| Go| home|,|"', "Go home"),
        ("We| left| (|early|)|.", "We left (early)"),
        ("(|We| left|)|.", "We left"),
        ("It| is| James|'|.", "It is James'"),
        ("-|-|.", ""),
    ],
)
def test_edges(given, kept):
    spellings = given.split("|")
    assert "".join(spellings[word] for word in trim(range(len(spellings)), spellings)).strip() == kept
