"""An end-to-end shallow discourse parser for English.

>>> import discparse
>>> parser = discparse.load()
>>> parser("We stayed at home because it rained.").relations[0].sense
'Contingency.Cause.Reason'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from discparse.document import Document, Relation, Span, Syntax, Token
from discparse.errors import DiscparseError, DiscparseWarning, InputError, MissingExtraError, ModelError

if TYPE_CHECKING:
    from discparse.components.implicit import Argument, ArgumentPair, ImplicitClassifier
    from discparse.pipeline.loading import load
    from discparse.pipeline.parser import Parser
    from discparse.pipeline.result import Parse

__version__ = "0.1.0"
__all__ = [
    "Argument",
    "ArgumentPair",
    "DiscparseError",
    "DiscparseWarning",
    "Document",
    "ImplicitClassifier",
    "InputError",
    "MissingExtraError",
    "ModelError",
    "Parse",
    "Parser",
    "Relation",
    "Span",
    "Syntax",
    "Token",
    "load",
]

# Imported on first use, so that `--help` and `score` start at once.
_LAZY = {
    **dict.fromkeys(("Argument", "ArgumentPair", "ImplicitClassifier"), "components.implicit"),
    "load": "pipeline.loading",
    "Parse": "pipeline.result",
    "Parser": "pipeline.parser",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'discparse' has no attribute {name!r}")
    return getattr(import_module(f"discparse.{_LAZY[name]}"), name)
