"""The shared task's partial scores, in which arguments need only overlap enough."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from discparse.conll_scorer.alignment import align
from discparse.conll_scorer.counts import Counts, Scores, by_document, guess_language, total
from discparse.document import Annotation
from discparse.errors import InputError
from discparse.resources.senses import INVENTORIES

CUTOFF = 0.7
_BLOCK = 16
_BROKEN_OFF = "relations are counted nowhere in an alignment that broke off at two gold relations with one partner"
_UNEVEN = "aligned pairs are left out of the conjunctive score, because one argument is below the cutoff"
_ONE_TOKEN = "identical one-token arguments count as different"
_Pair = tuple[int | None, int | None]


def token_f1(gold: frozenset[int], system: frozenset[int]) -> float:
    if not (common := len(gold & system)):
        return 0.0
    precision, recall = common / len(system), common / len(gold)
    return 2 * (precision * recall) / (precision + recall)


def overlapping(gold: Sequence[Sequence[int]], system: Sequence[Sequence[int]]) -> Iterator[set[int]]:
    """For each gold span, the system spans that lie near enough to share a token with it."""
    near = defaultdict(list)
    for number, span in enumerate(system):
        for block in {token // _BLOCK for token in span}:
            near[block].append(number)
    return ({n for block in {token // _BLOCK for token in span} for n in near.get(block, ())} for span in gold)


def _weights(
    gold: Sequence[Sequence[int]], system: Sequence[Sequence[int]], quirks: Counter[str]
) -> list[dict[int, float]]:
    """The token F1 of the pairs of spans that pass the official overlap gate."""
    sets, rows = list(map(frozenset, system)), []
    for span, near in zip(gold, overlapping(gold, system), strict=True):
        own = frozenset(span)
        passed = (n for n in near if span[0] <= system[n][0] < span[-1] or system[n][0] <= span[0] < system[n][-1])
        rows.append({number: token_f1(own, sets[number]) for number in passed})
        if len(own) == 1:
            quirks[_ONE_TOKEN] += any(sets[number] == own for number in near)
    return rows


def _pairs(weights: list[dict[int, float]], size: int, cutoff: float, doc_id: str, quirks: Counter[str]) -> list[_Pair]:
    partners = align([{n: weight for n, weight in row.items() if weight >= cutoff} for row in weights], doc_id)
    spare = sorted(set(range(size)).difference(partners))
    if len(partners) < len(weights):
        quirks[_BROKEN_OFF] += len(weights) - len(partners) + len(spare)
        spare = []
    return [*enumerate(partners), *((None, number) for number in spare)]


def _count(pairs: Sequence[_Pair]) -> Counts:
    golds, systems = (sum(pair[side] is not None for pair in pairs) for side in (0, 1))
    return Counts(golds + systems - len(pairs), systems, golds)


def score_partial(gold: Sequence[Annotation], system: Sequence[Annotation], cutoff: float = CUTOFF) -> Scores:
    if not 0 < cutoff <= 1:
        raise InputError(f"the cutoff is {cutoff}; give a number above 0, and 1 at most")
    senses = {sense: Counts() for sense in sorted(INVENTORIES[guess_language(gold)])}
    arg1, arg2, both, unlisted, quirks = Counts(), Counts(), Counts(), Counts(), Counter[str]()
    for doc_id, (golds, systems) in by_document(gold, system).items():
        first = _weights([r.arg1.tokens for r in golds], [r.arg1.tokens for r in systems], quirks)
        second = _weights([r.arg2.tokens for r in golds], [r.arg2.tokens for r in systems], quirks)
        means = [{n: (one[n] + two[n]) / 2 for n in one if n in two} for one, two in zip(first, second, strict=True)]
        arg1 += _count(_pairs(first, len(systems), cutoff, doc_id, quirks))
        arg2 += _count(_pairs(second, len(systems), cutoff, doc_id, quirks))
        pairs = _pairs(means, len(systems), cutoff, doc_id, quirks)
        even = [(g, s) for g, s in pairs if g is None or s is None or min(first[g][s], second[g][s]) >= cutoff]
        both += _count(even)
        quirks[_UNEVEN] += len(pairs) - len(even)
        for g, s in pairs:
            wanted = None if g is None else golds[g].senses[0]
            if wanted is not None:
                if wanted not in senses:
                    continue
                senses[wanted].gold += 1
            if s is not None:
                counts = senses.get(systems[s].senses[0], unlisted)
                counts.system += 1
                counts.correct += systems[s].senses[0] == wanted
    overall = total(senses.values()) + unlisted
    measures = {"arg1": arg1, "arg2": arg2, "concatenated": arg1 + arg2, "both": both, "overall": overall}
    return Scores(measures, senses, +quirks)
