"""What the scorer offers beyond the official tools."""

import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import CONJUNCTION, CONTRAST, REASON, record, write_lines

from discparse import Span
from discparse.conll_scorer import score_exact, score_partial
from discparse.conll_scorer.analysis import losses, pair_up
from discparse.document import Annotation

GOLD = [record([0, 1], [3, 4], connective=[2]), record([0, 1, 2, 3, 4], [6, 7], CONTRAST), record([6, 7], [9], REASON)]


@pytest.fixture
def scored(run, tmp_path):
    def scored(gold, system, *flags):
        files = write_lines(tmp_path / "gold.json", gold), write_lines(tmp_path / "system.json", system)
        return json.loads(run("score", *files, "--json", *flags).stdout)

    return scored


def annotation(doc, start, sizes, sense):
    first, second = range(start, start + sizes[0]), range(start + sizes[0], start + sum(sizes))
    return Annotation(doc, "Implicit", (sense,), Span(tuple(first)), Span(tuple(second)))


sizes, senses = st.tuples(st.integers(2, 4), st.integers(2, 4)), st.sampled_from([REASON, CONTRAST])
relations = st.lists(
    st.builds(annotation, st.sampled_from("ab"), st.integers(0, 5), sizes, senses),
    min_size=1,
    max_size=10,
    unique_by=lambda r: (r.doc_id, r.arg1, r.arg2),
)


@given(relations, relations)
def test_exact_counts_are_set_intersections(gold, system):
    gold += [
        annotation("c", 9 * n, (2, 2), s) for n, s in enumerate([REASON, CONTRAST])
    ]  # A sense that gold lacks has quirks.
    counts = score_exact(gold, system).measures
    spans = [{(r.doc_id, r.arg1, r.arg2) for r in side} for side in (gold, system)]
    assert (counts["both"].correct, counts["both"].gold) == (len(spans[0] & spans[1]), len(gold))
    assert counts["overall"].correct == len(set(gold) & set(system))


@given(relations)
def test_gold_is_perfect_against_itself(gold):
    assert score_exact(gold, gold[::-1]).measures["overall"].f1 == 1
    assert score_partial(gold, gold).measures["both"].f1 == 1


@given(relations, relations)
def test_the_losses_of_the_stages_add_up(gold, system):
    f1 = 2 * len(set(gold) & set(system)) / (len(gold) + len(system))
    assert f1 + sum(losses(list(pair_up(gold, system))).values()) == pytest.approx(1)


SAVED = {
    "byte order mark": lambda text: b"\xef\xbb\xbf" + text.encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF and blank lines": lambda text: text.replace("\n", "\r\n\r\n").encode(),
    "array": lambda text: json.dumps([json.loads(line) for line in text.splitlines()], indent=2).encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them(save, run, tmp_path):
    gold, system = write_lines(tmp_path / "gold.json", GOLD), write_lines(tmp_path / "system.json", GOLD[:2])
    clean = run("score", gold, system).stdout
    system.write_bytes(save(system.read_text()))
    assert run("score", gold, system).stdout == clean
    run("validate", system, status=1)


def test_gold_form_tokens_in_system_output(scored):
    addresses = [record([[0, 2, 0, 0, 0], [3, 5, 1, 0, 1]], [3, 4], connective=[[6, 9, 2, 0, 2]])]
    assert scored(GOLD, addresses)["exact"]["all"]["overall"]["counts"] == [1, 1, 3]


def test_offsets_ignore_the_tokens(scored):
    def relation(arg1, arg2, end):
        entry = record(arg1, arg2)
        entry["Arg1"]["CharacterSpanList"], entry["Arg2"]["CharacterSpanList"] = [[0, 9]], [[11, end]]
        return entry

    gold, retokenized = [relation([0, 1], [3], 20)], [relation([0, 1, 2], [4, 5], 20)]
    assert scored(gold, retokenized)["exact"]["all"]["overall"]["counts"] == [0, 1, 1]
    assert scored(gold, retokenized, "--offsets")["exact"]["all"]["overall"]["counts"] == [1, 1, 1]
    shorter = scored(gold, [relation([0, 1], [3], 19)], "--offsets")
    assert [shorter[kind]["all"]["overall"]["counts"][0] for kind in ("exact", "partial")] == [0, 1]


def test_errors_and_confusion(scored):
    system = [record([1], [3, 4], connective=[2]), record([0, 1, 2, 3, 4], [6, 7], CONJUNCTION), record([20], [21])]
    report = scored(GOLD, system, "--errors", "--confusion")
    counts = {stage: entry["count"] for stage, entry in report["errors"].items() if entry["count"]}
    assert counts == {"missed pair": 1, "spurious pair": 1, "Arg1": 1, "sense": 1}
    assert report["errors"]["sense"]["examples"][0]["system"]["sense"] == CONJUNCTION
    assert report["confusion"] == {CONTRAST: {CONJUNCTION: 1}}


def test_intervals_and_the_paired_test(scored, tmp_path):
    gold = [record([0], [1], doc=f"d{number}") for number in range(8)]
    wrong = [record([0], [2], doc=f"d{number}") for number in range(8)]
    other = write_lines(tmp_path / "other.json", wrong)
    # Of the 256 ways to swap eight documents, two give a difference this large.
    assert scored(gold, gold, "--against", other)["against"]["overall"]["p"] == pytest.approx(2 / 256, abs=0.003)
    assert scored(gold, wrong, "--against", other)["against"]["overall"]["p"] == 1
    # The 2.5% and 97.5% points of a binomial with n = 8 and p = 0.5 are 1 and 7.
    assert scored(gold, gold[:4] + wrong[4:], "--intervals")["intervals"]["overall"] == [1 / 8, 7 / 8]


def test_every_report_prints(run, tmp_path):
    gold, system = write_lines(tmp_path / "gold.json", GOLD), write_lines(tmp_path / "system.json", GOLD[:2])
    printed = run("score", gold, system, "--errors", "--confusion", "--intervals", "--against", gold).stdout
    assert all(part in printed for part in ("bootstrap", "p = ", "gold in rows", "missed pair, in d"))


def test_refusals_name_the_place(refusal, tmp_path):
    gold, system = write_lines(tmp_path / "gold.json", GOLD), tmp_path / "system.json"
    assert "system.json: no such file" in refusal("score", gold, system)
    assert "shares no DocID" in refusal("score", gold, write_lines(system, [record([0], [1], doc="other")]))
    system.write_text(json.dumps(GOLD[0]) + "\n{broken\n")
    assert "system.json, line 2" in refusal("score", gold, system)


def test_scoring_imports_no_network_library(tmp_path):
    gold = write_lines(tmp_path / "gold.json", GOLD)
    command = [sys.executable, "-X", "importtime", "-m", "discparse", "score", gold, gold]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "discparse.conll_scorer" in imported
    assert not {"torch", "stanza", "onnxruntime", "numpy"} & set(imported)
