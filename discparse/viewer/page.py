"""Documents as one HTML page, which loads nothing from anywhere."""

from collections.abc import Sequence
from functools import cache

import jinja2

from discparse.document import Document
from discparse.formats.conll import as_annotation
from discparse.resources.glosses import TYPE_GLOSSES, gloss
from discparse.viewer.layout import Layout, Sheet, Shown


@cache
def templates() -> jinja2.Environment:
    loader = jinja2.PackageLoader("discparse.viewer", "assets")
    return jinja2.Environment(loader=loader, autoescape=True, undefined=jinja2.StrictUndefined)


def render(sheets: Sequence[Sheet]) -> str:
    layout = Layout(sheets)
    senses = {sense for relation in layout.relations for sense in (relation["sense"], *(relation["gold"] or ()))}
    data = {"relations": layout.relations, "senses": {sense: gloss(sense) for sense in senses}, "types": TYPE_GLOSSES}
    return templates().get_template("page.html").render(sheets=layout.sheets, relations=layout.relations, data=data)


def parse_page(documents: Sequence[Document]) -> str:
    return render(
        [
            Sheet(d.id, d.text, [Shown(as_annotation(r, d.id), r.implied_connective) for r in d.relations])
            for d in documents
        ]
    )
