"""What went wrong: gold and system relations paired one to one, the F1 that each stage loses, and confused senses."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass

from discparse.conll_scorer.counts import Counts, by_document
from discparse.conll_scorer.exact import arguments_key, match_connectives
from discparse.conll_scorer.partial import overlapping, token_f1
from discparse.document import Annotation

STAGES = ("missed connective", "spurious connective", "missed pair", "spurious pair", "Arg1", "Arg2", "sense")
_Side = Sequence[Annotation]


@dataclass(frozen=True)
class Pairing:
    gold: Annotation | None
    system: Annotation | None

    @property
    def relation(self) -> Annotation:
        relation = self.system or self.gold
        assert relation is not None
        return relation

    @property
    def faults(self) -> list[str]:
        """Among STAGES, in their order. A right relation has none."""
        if self.gold is None or self.system is None:
            thing = "connective" if self.relation.type == "Explicit" else "pair"
            return [f"{'missed' if self.gold else 'spurious'} {thing}"]
        checks = {
            "Arg1": self.gold.arg1.tokens == self.system.arg1.tokens,
            "Arg2": self.gold.arg2.tokens == self.system.arg2.tokens,
            "sense": self.system.senses[0] in self.gold.senses,
        }
        return [stage for stage, right in checks.items() if not right]


def _same_arguments(gold: _Side, system: _Side, *, same_sense: bool) -> dict[int, int]:
    waiting: dict[Hashable, list[int]] = defaultdict(list)
    for number, relation in reversed(list(enumerate(system))):
        waiting[arguments_key(relation), same_sense and relation.senses[0]].append(number)
    claims = {}
    for number, relation in enumerate(gold):
        queues = (waiting.get((arguments_key(relation), same_sense and sense)) for sense in relation.senses)
        if queue := next(filter(None, queues), None):
            claims[number] = queue.pop()
    return claims


def _overlapping_pairs(gold: _Side, system: _Side) -> dict[int, int]:
    scored = []
    for g, near in enumerate(overlapping([r.arg2.tokens for r in gold], [r.arg2.tokens for r in system])):
        for s in (s for s in near if "Explicit" not in (gold[g].type, system[s].type)):
            spans = (gold[g].arg1, system[s].arg1), (gold[g].arg2, system[s].arg2)
            first, second = (token_f1(frozenset(a.tokens), frozenset(b.tokens)) for a, b in spans)
            if first and second:
                scored.append((-first - second, g, s))
    claims: dict[int, int] = {}
    claimed = set()
    for _, g, s in sorted(scored):
        if g not in claims and s not in claimed:
            claims[g] = s
            claimed.add(s)
    return claims


_MATCHERS: tuple[Callable[[_Side, _Side], dict[int, int]], ...] = (
    lambda gold, system: _same_arguments(gold, system, same_sense=True),
    lambda gold, system: _same_arguments(gold, system, same_sense=False),
    match_connectives,
    _overlapping_pairs,
)


def pair_up(gold: _Side, system: _Side) -> Iterator[Pairing]:
    """Pair by equal arguments, then by connective, then by overlapping arguments."""
    for golds, systems in by_document(gold, system).values():
        for matcher in _MATCHERS:
            claims = matcher(golds, systems)
            yield from (Pairing(golds[g], systems[s]) for g, s in claims.items())
            claimed = set(claims.values())
            golds = [relation for number, relation in enumerate(golds) if number not in claims]
            systems = [relation for number, relation in enumerate(systems) if number not in claimed]
        yield from (Pairing(relation, None) for relation in golds)
        yield from (Pairing(None, relation) for relation in systems)


def losses(pairings: Sequence[Pairing]) -> dict[str, float]:
    """The F1 gained as each stage in turn is made perfect. A missed relation comes back wholly right."""
    last = Counter(pairing.faults[-1] if pairing.faults else "" for pairing in pairings)
    counts = Counts(last[""], sum(p.system is not None for p in pairings), sum(p.gold is not None for p in pairings))
    gains = {}
    for stage in STAGES:
        before = counts.f1
        counts.correct += 0 if stage.startswith("spurious") else last[stage]
        counts.system += last[stage] * (stage.startswith("missed") - stage.startswith("spurious"))
        gains[stage] = counts.f1 - before
    return gains


def confusion(pairings: Sequence[Pairing]) -> dict[str, Counter[str]]:
    """For relations with both arguments right: how often each gold sense got each system sense."""
    matrix: dict[str, Counter[str]] = defaultdict(Counter)
    for pairing in pairings:
        if pairing.gold and pairing.system and set(pairing.faults) <= {"sense"}:
            given = pairing.system.senses[0]
            matrix[pairing.gold.senses[0] if pairing.faults else given][given] += 1
    return dict(sorted(matrix.items()))
