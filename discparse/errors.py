"""The errors that discparse raises on purpose. Each message names the place, the cause and the remedy."""

from importlib import import_module
from types import ModuleType

__all__ = ["DiscparseError", "DiscparseWarning", "InputError", "MissingExtraError", "ModelError"]


class DiscparseError(Exception):
    """Base of the errors below."""


class InputError(DiscparseError):
    """A text, a corpus or an option cannot be used."""


class ModelError(DiscparseError):
    """A model is missing, damaged, or does not fit the task."""


class MissingExtraError(DiscparseError):
    """The feature needs packages that a plain install leaves out."""


class DiscparseWarning(UserWarning):
    """The work goes on, but the result deserves a second look."""


def require(module: str, extra: str) -> ModuleType:
    """Import a package that comes with one of the extras."""
    try:
        return import_module(module)
    except ImportError as error:
        raise MissingExtraError(
            f'this needs the package {module}; in the discparse checkout, run: pip install ".[{extra}]"'
        ) from error
