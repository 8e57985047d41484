"""Penn Treebank trees, read with NLTK."""

import re
from pathlib import Path
from typing import Any

from discparse.document import Syntax
from discparse.errors import InputError
from discparse.formats.files import read_text


def _without_traces(tree: Any) -> Any:
    if isinstance(tree, str):
        return tree
    children = [child for child in map(_without_traces, tree) if child is not None]
    return type(tree)(tree.label(), children) if children and tree.label() != "-NONE-" else None


def read_trees(path: Path, encoding: str | None = None) -> list[tuple[list[str], Syntax]]:
    """Each sentence's words as the treebank spells them, with its tags and tree."""
    from nltk import Tree

    text = re.sub(r"(?m)^\*x\*.*$", "", read_text(path, encoding))  # The copyright banner of some releases.
    try:
        trees = [_without_traces(tree) for tree in Tree.fromstring(f"(FILE {text})")]
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {' '.join(str(error).split())[:120]}; is this a file of bracketed trees?") from error
    if any(isinstance(tree, str) for tree in trees):
        raise InputError(f"{path}: text outside any tree; is this a file of bracketed trees?")
    return [
        (tree.leaves(), Syntax(tuple(tag for _, tag in tree.pos()), tree=tree.pformat(margin=10**9) + "\n"))
        for tree in filter(None, trees)
    ]
