"""The CoNLL-2016 scorers and validator in Python 3, and analyses beyond them. Imports neither torch nor Stanza."""

from discparse.conll_scorer.counts import Counts, Scores
from discparse.conll_scorer.exact import score_exact
from discparse.conll_scorer.partial import score_partial
from discparse.formats.conll import read_relations

__all__ = ["Counts", "Scores", "read_relations", "score_exact", "score_partial"]
