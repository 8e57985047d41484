"""Which documents are for training, development and testing."""

import re
from collections.abc import Callable
from pathlib import Path

from discparse.errors import InputError
from discparse.formats.files import read_text

_LIN = {"train": range(2, 22), "dev": range(22, 23), "test": range(23, 24)}
SECTIONS = {"ji": {"train": range(2, 21), "dev": range(2), "test": range(21, 23)}, "lin": _LIN, "conll": _LIN}


def _listed(path: Path) -> dict[str, str]:
    """GUM's `splits.md`: a heading for each part, over a bullet for each DocID."""
    parts, part = {}, None
    for line in read_text(path).splitlines():
        if heading := re.fullmatch(r"\s*#+\s*(\w+)\s*", line):
            part = heading[1]
        elif part and (bullet := re.fullmatch(r"\s*[*-]\s+(\S+)\s*", line)):
            parts[bullet[1]] = part
    if not parts:
        raise InputError(f"{path}: no documents listed; write a heading such as `## dev` over lines such as `* DOCID`")
    return parts


def splitter(split: str) -> Callable[[str], str | None]:
    """From a DocID to its part, or to None if it is in none."""
    if split not in SECTIONS:
        if not Path(split).is_file():
            raise InputError(
                f"{split}: no such split; give one of {', '.join(SECTIONS)}, or a file like GUM's splits.md"
            )
        return _listed(Path(split)).get

    def by_section(doc_id: str) -> str | None:
        if not (match := re.fullmatch(r"wsj_(\d\d)\d\d", doc_id)):
            raise InputError(f"{doc_id}: the split {split} goes by sections, and needs DocIDs such as wsj_0201")
        return next((part for part, sections in SECTIONS[split].items() if int(match[1]) in sections), None)

    return by_section
