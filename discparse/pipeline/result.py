"""What a parser returns."""

import html
from pathlib import Path
from typing import Any

from discparse.document import Document
from discparse.formats import tables
from discparse.formats.conll import system_records
from discparse.formats.graph import relation_graph
from discparse.formats.saved import load_document, save_document

__all__ = ["Parse"]


class Parse(Document):
    """A document with its relations, and ways to take them elsewhere."""

    @classmethod
    def of(cls, document: Document) -> "Parse":
        return cls(**vars(document))

    @classmethod
    def load(cls, path: str | Path) -> "Parse":
        """Read what `save` wrote."""
        return cls.of(load_document(Path(path)))

    def save(self, path: str | Path) -> None:
        """Write the text, tokens, syntax and relations as one JSON file."""
        save_document(self, Path(path))

    def to_records(self) -> list[dict[str, str | float]]:
        """A flat dictionary for each relation, as `pandas.DataFrame` takes them."""
        return list(tables.records(self))

    def to_conll(self) -> list[dict[str, Any]]:
        """The objects that `discparse parse` prints."""
        return list(system_records([self]))

    def to_networkx(self) -> Any:
        """A `networkx.MultiDiGraph` whose edges lead from Arg1 to Arg2."""
        return relation_graph([self])

    def to_html(self) -> str:
        """The page of `--format html`."""
        from discparse.viewer.page import parse_page

        return parse_page([self])

    def _repr_html_(self) -> str:
        style = "width: 100%; height: 36rem; border: 1px solid #ccc"
        page = html.escape(self.to_html())
        return f'<iframe title="Relations" sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'
