"""The shared task's exact scores, in linear time."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence

from discparse.conll_scorer.counts import Counts, Scores, guess_language, total
from discparse.document import Annotation
from discparse.resources.connectives import head_of
from discparse.resources.senses import INVENTORIES

Relations = Sequence[Annotation]
_Keys = Sequence[Sequence[Hashable]]  # For gold and for the system.
_BONUS = "spurious relations count as correct, because no gold relation has their sense"
_FREE = "relations with a wrong sense cost no precision, because no gold relation has that sense"
_COPIES = "relations are not counted, because a later one has the same arguments"
_SHARED = "gold relations share their partner with another that has the same arguments"
_UNKNOWN = "gold relations are left out of the sense scores, because their first sense is not in the inventory"


def arguments_key(relation: Annotation) -> Hashable:
    return relation.doc_id, relation.arg1.tokens, relation.arg2.tokens


def _by_document(correct: Counter[str], gold: Relations, system: Relations) -> dict[str, Counts]:
    golds, systems = Counter(r.doc_id for r in gold), Counter(r.doc_id for r in system)
    return {doc_id: Counts(correct[doc_id], systems[doc_id], golds[doc_id]) for doc_id in golds | systems}


def _numbered(gold: Relations, system: Relations, key: Callable[[Annotation], Hashable]) -> _Keys:
    """Equal keys get one number, which is much quicker to look up than a long list of tokens."""
    numbers: dict[Hashable, int] = {}
    return [[numbers.setdefault(key(relation), len(numbers)) for relation in side] for side in (gold, system)]


def _spans(gold: Relations, system: Relations, keys: _Keys) -> dict[str, Counts]:
    unclaimed, correct = Counter(keys[1]), Counter[str]()
    for wanted, relation in zip(keys[0], gold, strict=True):
        if unclaimed.get(wanted):
            unclaimed[wanted] -= 1
            correct[relation.doc_id] += 1
    return _by_document(correct, gold, system)


def match_connectives(gold: Relations, system: Relations) -> dict[int, int]:
    """Each Explicit gold relation in turn claims the first system one that covers its head and adds no word."""
    waiting: dict[tuple[str, int | None], dict[frozenset[int], deque[int]]] = defaultdict(dict)
    queues: dict[tuple[str, frozenset[int]], deque[int]] = defaultdict(deque)
    for number, relation in enumerate(system):
        if relation.type == "Explicit":
            words = frozenset(relation.connective.tokens)
            queues[relation.doc_id, words].append(number)
            for word in words or [None]:
                waiting[relation.doc_id, word][words] = queues[relation.doc_id, words]
    claims = {}
    for number, relation in enumerate(gold):
        if relation.type == "Explicit":
            tokens, positions = relation.connective.tokens, head_of(relation.connective.text)[1]
            head = {tokens[p] for p in positions} if positions[-1] < len(tokens) else set(tokens)
            near = waiting.get((relation.doc_id, min(head, default=None)), {})
            if fitting := [queue for words, queue in near.items() if queue and head <= words <= set(tokens)]:
                claims[number] = min(fitting, key=lambda queue: queue[0]).popleft()
    return claims


def _connectives(gold: Relations, system: Relations) -> dict[str, Counts]:
    gold, system = ([r for r in side if r.type == "Explicit"] for side in (gold, system))
    return _by_document(Counter(gold[number].doc_id for number in match_connectives(gold, system)), gold, system)


def _senses(
    gold: Relations, system: Relations, keys: _Keys, quirks: Counter[str]
) -> tuple[dict[str, Counts], dict[str, Counts]]:
    """The counts by sense and by document."""
    inventory = set(INVENTORIES[guess_language(gold)])
    listed = {relation.senses[0] for relation in gold} & inventory
    senses: dict[str, Counts] = defaultdict(Counts, {sense: Counts() for sense in listed})
    documents: dict[str, Counts] = defaultdict(Counts)
    gold_keys, system_keys = keys
    partners = {key: relation.senses[0] for key, relation in zip(system_keys, system, strict=True)}
    for key, relation in zip(gold_keys, gold, strict=True):
        first, given, document = relation.senses[0], partners.get(key), documents[relation.doc_id]
        if first not in inventory:
            quirks[_UNKNOWN] += 1
            continue
        document.gold += 1
        if given in relation.senses:
            senses[given] += Counts(1, 1, 1)
            document.correct += 1
            document.system += 1
            continue
        senses[first].gold += 1
        if given in listed:
            senses[given].system += 1
            document.system += 1
        elif given is not None:
            quirks[_FREE] += 1
    wanted = Counter(gold_keys)
    for key, relation in zip(system_keys, system, strict=True):
        if key in wanted:
            quirks[_COPIES] += 1
        elif relation.senses[0] in listed:
            senses[relation.senses[0]].system += 1
            documents[relation.doc_id].system += 1
        else:
            quirks[_BONUS] += 1
            documents[relation.doc_id].correct += 1
    linked = [count for key, count in wanted.items() if key in partners]
    quirks[_COPIES] -= len(linked)
    quirks[_SHARED] += sum(linked) - len(linked)
    return dict(sorted(senses.items())), dict(documents)


def score_exact(gold: Relations, system: Relations) -> Scores:
    arg1 = _numbered(gold, system, lambda r: (r.doc_id, r.arg1.tokens))
    arg2 = _numbered(gold, system, lambda r: (r.doc_id, r.arg2.tokens))
    both: _Keys = [list(zip(*side, strict=True)) for side in zip(arg1, arg2, strict=True)]
    quirks = Counter[str]()
    senses, overall = _senses(gold, system, both, quirks)
    documents = {
        "connective": _connectives(gold, system),
        "arg1": _spans(gold, system, arg1),
        "arg2": _spans(gold, system, arg2),
        "both": _spans(gold, system, both),
        "overall": overall,
    }
    return Scores({name: total(counts.values()) for name, counts in documents.items()}, senses, +quirks, documents)
