"""The scorer and the validator against the recorded results of the official tools."""

import json
import re
import shutil
from pathlib import Path

import pytest

CASES = Path(__file__).parent / "cases"


def cases(pattern):
    return pytest.mark.parametrize("path", sorted(CASES.glob(pattern)), ids=lambda path: path.parent.name)


def assert_same(got, expected):
    for subset, block in expected.items():
        block = dict(block.get("sane_scores", block))
        if "connective_by_head_rule" in block:
            block["connective"] = block.pop("connective_by_head_rule")
        senses = block.pop("senses")
        assert set(got[subset]["senses"]) == set(senses)
        for ours, theirs in ((got[subset], block), (got[subset]["senses"], senses)):
            for name, score in theirs.items():
                assert ours[name]["counts"] == score["counts"], (subset, name)
                assert ours[name]["prf"] == pytest.approx(score["prf"], abs=1e-9), (subset, name)


@cases("[0-9]*/expected.json")
def test_scores(path, run, refusal):
    expected, files = json.loads(path.read_bytes()), (path.with_name("gold.json"), path.with_name("system.json"))
    got = json.loads(run("score", *files, "--json").stdout)
    assert_same(got["exact"], expected["exact"])
    assert_same(got["partial"], expected["partial"])
    if "official" in expected.get("supplementary", {}):
        assert "ID" in refusal("score", *files, "--sense-only")
    elif "supplementary" in expected:
        assert_same(
            json.loads(run("score", *files, "--sense-only", "--json").stdout)["exact"], expected["supplementary"]
        )


@pytest.mark.parametrize(
    "path", sorted(CASES.glob("*/report_*.txt")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_reports(path, run):
    flags = ["--partial"] * (path.stem == "report_partial")
    assert (
        run("score", path.with_name("gold.json"), path.with_name("system.json"), *flags).stdout_bytes
        == path.read_bytes()
    )


@cases("*/evaluation.prototext")
def test_tira(path, run, tmp_path):
    shutil.copy(path.with_name("gold.json"), tmp_path / "relations.json")
    shutil.copy(path.with_name("system.json"), tmp_path / "output.json")
    run("evaluate", tmp_path, tmp_path, tmp_path / "result", *["--sense-only"] * ("_sup_" in path.parent.name))
    assert (tmp_path / "result/evaluation.prototext").read_bytes() == path.read_bytes()


# Files that the official validator crashes on, or accepts although the official scorers then crash.
SANE = {"empty_sense": [2], "non_ascii_sense": [1], "no_docid": [1], "gold_form_tokens": list(range(1, 9))}


@cases("validator/*/expected.json")
def test_validator(path, run):
    expected = json.loads(path.read_bytes())
    bad = SANE.get(path.parent.name) or expected["bad_lines"]
    result = run("validate", expected["language"], path.with_name("system.json"), status=int(bool(bad)))
    assert [int(number) for number in re.findall(r"system.json, line (\d+):", result.stderr)] == bad
