"""The official partial scorer's search for a one-to-one alignment, with its side effects, by dynamic programming."""

from collections.abc import Mapping, Sequence

from discparse.errors import InputError

MAX_STATES = 300_000
_Taken = frozenset[int]


def python2_order(numbers: Sequence[int]) -> list[int]:
    """The order in which a Python 2 dictionary lists these ascending keys. It decides ties."""

    def insert(table: list[int | None], key: int) -> None:
        slot, perturb = key % len(table), key
        while table[slot] is not None:
            slot, perturb = (5 * slot + perturb + 1) % len(table), perturb // 32
        table[slot] = key

    table: list[int | None] = [None] * 8
    for count, number in enumerate(numbers, 1):
        insert(table, number)
        if 3 * count >= 2 * len(table):
            old, table = table, [None] * (1 << (4 * count).bit_length())
            for key in old:
                if key is not None:
                    insert(table, key)
    return [key for key in table if key is not None]


def _options(weights: Mapping[int, float]) -> list[tuple[int | None, float]]:
    """A gold relation's possible partners in visiting order. None is no partner; a perfect match ends the list."""
    options: list[tuple[int | None, float]] = []
    for partner in python2_order(sorted(weights)) if len(weights) > 1 else weights:
        options.append((partner, weights[partner]))
        if weights[partner] == 1:
            return options
    return [*options, (None, 0.0)]


def align(candidates: Sequence[Mapping[int, float]], doc_id: str) -> list[int | None]:
    """Each gold relation's partner. The list is short if the official search breaks off."""
    options = list(map(_options, candidates))
    last_use = {partner: number for number, own in enumerate(options) for partner, _ in own}

    # A state is the set of system relations that are taken and that a later gold relation could want.
    layers: list[dict[_Taken, list[tuple[int | None, float, _Taken]]]] = []
    states: set[_Taken] = {frozenset()}
    spent = 0
    for number, own in enumerate(options):
        spent += len(states) - 1
        if spent > MAX_STATES:
            raise InputError(
                f"{doc_id}: too many relations nearly match one another to be aligned; "
                "raise --cutoff, or remove the duplicates"
            )
        layer = {}
        for taken in states:
            kept = frozenset(partner for partner in taken if last_use[partner] > number) if taken else taken
            layer[taken] = [
                (partner, weight, kept | {partner} if partner is not None and last_use[partner] > number else kept)
                for partner, weight in own
                if partner not in taken
            ]
        layers.append(layer)
        states = {after for moves in layer.values() for _, _, after in moves}

    totals = dict.fromkeys(states, 0.0)
    choices: list[dict[_Taken, tuple[int | None, _Taken]]] = []
    for layer in reversed(layers):
        later, totals = totals, dict.fromkeys(layer, 0.0)
        choices.append({})
        for taken, moves in layer.items():
            for partner, weight, after in moves:
                if weight + later[after] >= totals[taken]:
                    totals[taken], choices[-1][taken] = weight + later[after], (partner, after)

    partners: list[int | None] = []
    taken = frozenset()
    for choice in reversed(choices):
        if taken not in choice:
            break
        partner, taken = choice[taken]
        partners.append(partner)
    return partners
