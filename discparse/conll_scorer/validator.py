"""The official validator's checks, and those without which its scorers would crash."""

import json
from pathlib import Path

from discparse.formats.files import open_bytes
from discparse.resources.senses import INVENTORIES, TYPES


def _problem(line: bytes, language: str) -> str | None:
    if line.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):
        return "begins with a byte order mark; save the file as UTF-8 without one"
    if not line.strip():
        return "is blank; remove it"
    try:
        relation = json.loads(line.decode())
    except (ValueError, RecursionError) as error:
        return f"is not JSON in UTF-8 ({error}); write one object a line"
    if not isinstance(relation, dict):
        return "is not a JSON object; write one object a line"
    if relation.get("Type") not in TYPES:
        return f"has the Type {relation.get('Type')!r}; use one of {', '.join(TYPES)}, or remove the line"
    senses = relation.get("Sense")
    if not isinstance(senses, list) or len(senses) != 1:
        return f"has the Sense {senses!r}; give a list of exactly one sense"
    if senses[0] not in INVENTORIES[language]:
        return f"has the Sense {senses[0]!r}; use one of {', '.join(INVENTORIES[language])}"
    for key in ("Arg1", "Arg2", "Connective"):
        tokens = relation[key].get("TokenList") if isinstance(relation.get(key), dict) else None
        if not isinstance(tokens, list):
            return f'has no TokenList in {key}; write "{key}": {{"TokenList": [...]}}, with an empty list for no tokens'
        if any(isinstance(token, list) for token in tokens):
            return f"has gold-form tokens in {key}; keep only the third number of each, its index in the document"
    return None if "DocID" in relation else "has no DocID; add one"


def validate(path: Path, language: str = "en") -> dict[int, str]:
    """What is wrong with each refused line, by its number from 1."""
    with open_bytes(path) as lines:
        return {number: problem for number, line in enumerate(lines, 1) if (problem := _problem(line, language))}
