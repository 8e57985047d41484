"""Training CGNN and bi-attention, and the papers' experiments."""

import json

import made_up
import numpy as np
import pytest
from gensim.models import KeyedVectors

import discparse
from discparse.pipeline.classifiers import save_classifier
from discparse.training.implicit import experiment
from discparse.training.implicit.data import PairData, Sources
from discparse.training.implicit.presets import PRESETS
from discparse.training.implicit.tables import TABLES
from discparse.training.implicit.tasks import TASKS
from discparse.training.implicit.trainer import evaluate, train_classifier

# Every variant that a table trains, but for the deeper stacks.
VARIANTS = {
    f"{name}: {row}": PRESETS[f"{table.family}-narrow"].changed({"batch_size": 8, "blocks": 2} | changes)
    if table.family == "biattention"
    else PRESETS["cgnn-narrow"].changed({"batch_size": 8} | changes)
    for name, table in TABLES.items()
    for row, changes in table.rows.items()
    if table.family and changes.get("blocks", 2) == 2
}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder = tmp_path_factory.mktemp("corpus")
    made_up.corpus(folder / "train")
    made_up.corpus(folder / "dev", ["Eve"])
    return folder


@pytest.fixture(scope="module")
def data(corpus):
    return PairData({split: corpus / split for split in ("train", "dev")}, Sources())


@pytest.mark.parametrize("preset", VARIANTS.values(), ids=VARIANTS)
def test_each_variant_learns_ignores_padding_and_is_saved_whole(preset, data, tmp_path):
    classifier = train_classifier(data, "senses", preset, seed=1)
    assert evaluate(classifier, data.instances("dev", "senses"), "senses")["accuracy"] == 1
    pairs = [instance.pair for instance in data.instances("dev", "senses")[:2]]
    assert len(pairs[0].arg1.words) != len(pairs[1].arg1.words)
    together = classifier.classify(pairs)
    np.testing.assert_allclose(together, [classifier.classify([pair])[0] for pair in pairs], atol=1e-5)
    save_classifier(tmp_path, classifier)
    np.testing.assert_allclose(
        discparse.load(implicit=tmp_path).extractor.implicit.classify(pairs), together, atol=1e-6
    )


def train_implicit(run, corpus, out, *more, status=0):
    quick = ["--preset", "biattention-narrow", "--set", "batch_size=8"]
    return run("train-implicit", corpus / "train", out, "--dev", corpus / "dev", *quick, *more, status=status)


@pytest.mark.parametrize("name", ["vectors.bin", "vectors.txt"])
def test_word2vec_files(name, run, corpus, tmp_path):
    vectors = KeyedVectors(5)
    vectors.add_vectors(["wet", "open", "rained"], np.eye(3, 5))
    vectors.save_word2vec_format(str(tmp_path / name), binary=name.endswith(".bin"))
    arguments = run, corpus, tmp_path / "out", "--vectors", tmp_path / name
    assert "5 dimensions, not 32" in train_implicit(*arguments, status=1).stderr
    assert "100.0" in train_implicit(*arguments, "--set", "word_width=5").stderr


def test_elmo_in_the_contextual_slot(run, corpus, shared, tmp_path):
    train_implicit(run, corpus, tmp_path, "--context", shared / "elmo")
    assert next(iter(discparse.load(implicit=tmp_path).classify("The zoo stayed open", "Bo got wet"))) == made_up.RESULT


def test_a_corpus_without_labels_is_refused(run, tmp_path):
    for split in ("train", "dev"):
        (made_up.corpus(tmp_path / split) / "relations.json").write_text("")
    assert "at least two labels" in train_implicit(run, tmp_path, tmp_path / "out", status=1).stderr


def test_an_experiment_keeps_its_finished_runs(run, corpus, tmp_path, monkeypatch):
    command = ["experiment", "four-way", corpus, "-o", tmp_path, "--preset", "cgnn-narrow", "--set", "batch_size=2"]
    assert "| four-way | 100.0 ± 0.0 | 100.0 ± 0.0 |" in run(*command, "--seeds", 2).stdout
    monkeypatch.delattr(experiment, "train_classifier")
    assert json.loads(run(*command, "--seeds", 2, "--json").stdout)["rows"]["whole model"][0]["seeds"] == [1, 1]
    assert "assumed" in run("experiment", "--list").stdout


def test_any_gold_label_is_right():
    scores = TASKS["four-way"].score([["A", "B"], ["A"], ["B"]], ["B", "B", "B"])
    assert scores == pytest.approx({"accuracy": 2 / 3, "macro F1": (0 + 0.8) / 2})


def test_attention_maps(run, tmp_path):
    run("attention", "It cost $5 or $6.", "We stayed in.", "-o", tmp_path / "maps.svg")
    assert "stayed" in (tmp_path / "maps.svg").read_text(encoding="utf-8")
