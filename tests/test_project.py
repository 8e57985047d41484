"""The docs' examples run, and imports point one way."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from discparse.resources.senses import ENGLISH

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LEVELS = [
    "document errors",
    "resources",
    "nn formats",
    "conll_scorer",
    "viewer",
    "components",
    "pipeline",
    "training batch conversion integrations",
    "cli",
]


def blocks(page, language):
    """Blocks marked `py` or `bash` need a corpus, a cluster or an installation, and are not run."""
    return "\n".join(
        re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    )


@pytest.mark.parametrize(
    ("page", "language"),
    [(page, language) for page in PAGES for language in ("python", "sh") if blocks(page, language)],
    ids=lambda value: getattr(value, "name", value),
)
def test_examples_run(page, language, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    command = [sys.executable, "-c"] if language == "python" else ["sh", "-ec"]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    result = subprocess.run(
        [*command, blocks(page, language)],
        cwd=tmp_path,
        env=os.environ | {"PATH": path},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr


def test_the_readme_shows_real_output(run):
    def without_confidence(text):  # Processors round int8 arithmetic differently.
        return re.sub(r", \d+%", "", text)

    printed = run(ROOT / "examples/ferry.txt", "--format", "text").stdout
    assert without_confidence(blocks(PAGES[0], "text")) in without_confidence(printed)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_every_sense_has_an_example():
    page = (ROOT / "docs/senses.md").read_text(encoding="utf-8")
    assert [sense for sense in ENGLISH if f"\n| {sense} |" not in page] == []


def test_imports_point_one_way():
    level = {name: number for number, names in enumerate(LEVELS) for name in names.split()}
    for path in (ROOT / "discparse").glob("[a-z]*/**/*.py"):
        own = path.relative_to(ROOT).parts[1]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("discparse."):
                other = node.module.split(".")[1]
                assert other == own or level[other] < level[own], f"{path} imports {node.module}"
