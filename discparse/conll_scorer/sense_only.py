"""The sense-only task, in which a system labels given relations."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from discparse.document import Annotation
from discparse.errors import InputError


def _some(ids: Counter[int | None]) -> str:
    return ", ".join(str(number) for number in list(ids)[:10]) + ", ..." * (len(ids) > 10) or "none"


def paired_by_id(gold: Sequence[Annotation], system: Sequence[Annotation]) -> tuple[list[Annotation], list[Annotation]]:
    """Both sorted by ID, with the gold types given to the system's relations."""
    wanted, given = Counter(r.id for r in gold), Counter(r.id for r in system)
    if wanted != given:
        raise InputError(
            f"the system has {len(system)} relations for {len(gold)} in gold; missing IDs: {_some(wanted - given)}; "
            f"extra IDs: {_some(given - wanted)}; write one line for each input relation, with its integer ID"
        )
    gold, system = (sorted(side, key=lambda relation: relation.id or 0) for side in (gold, system))
    return gold, [replace(answer, type=relation.type) for relation, answer in zip(gold, system, strict=True)]
