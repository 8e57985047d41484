"""Training, on a made-up corpus and a tiny encoder."""

import json
import shutil

import made_up
import pytest
import torch
import transformers
from tokenizers import Tokenizer

import discparse
from discparse.nn.dropout import ByteDropout
from discparse.nn.int8 import Int8Linear
from discparse.pipeline.networks import pretrained_tokenizer
from discparse.resources import MODELS
from discparse.training.checkpoint import Checkpoint


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return made_up.corpus(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    folder, tokenizer = tmp_path_factory.mktemp("encoder"), Tokenizer.from_file(str(MODELS / "fast/tokenizer.json"))
    torch.manual_seed(0)
    shape = {"hidden_size": 24, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    transformers.BertModel(transformers.BertConfig(**shape)).save_pretrained(folder)
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def train(run, data, encoder):
    def train(out, *more, epochs=12, status=0):
        small = ["--encoder", encoder, "--width", 24, "--head-learning-rate", 0.01, "--batch-size", 2, "--threads", 1]
        return run("train", data, out, *small, "--epochs", epochs, *more, status=status)

    return train


@pytest.fixture(scope="module")
def teacher(train, data, tmp_path_factory):
    train(out := tmp_path_factory.mktemp("teacher"), "--dev", data)
    return out


def overall(run, data, model, out):
    run("conll", data, model, out)
    scores = json.loads(run("score", data / "relations.json", out / "output.json", "--json").stdout)
    return scores["exact"]["all"]["overall"]["prf"][2]


def test_a_corpus_is_learnt(run, data, teacher, tmp_path):
    assert overall(run, data, teacher, tmp_path) == 1
    assert "overall 100.0" in (teacher / "README.md").read_text()


@pytest.mark.parametrize("option", [["--int8"], ["--adapter-rank", 4]], ids=str)
def test_other_ways_to_store_a_model(option, train, run, data, tmp_path):
    train(tmp_path / "model", *option)
    assert overall(run, data, tmp_path / "model", tmp_path) > 0.9


def test_a_resumed_run_gives_the_same_model(train, tmp_path, monkeypatch):
    def save(self, real=Checkpoint.save, **state):
        real(self, **state)
        if state["done"] == 1:
            raise KeyboardInterrupt

    train(tmp_path / "whole", epochs=2)
    with monkeypatch.context() as patch:
        patch.setattr(Checkpoint, "save", save)
        train(tmp_path / "resumed", epochs=2, status=1)
    assert "another seed" in train(tmp_path / "resumed", "--seed", 2, epochs=2, status=1).stderr
    assert "resuming after epoch 1" in train(tmp_path / "resumed", epochs=2).stderr
    assert len({(tmp_path / name / "weights.safetensors").read_bytes() for name in ("whole", "resumed")}) == 1
    assert "finished model" in train(tmp_path / "whole", status=1).stderr


def test_a_student_learns_from_a_teacher(train, run, data, teacher, tmp_path):
    run("distil", teacher, data / "raw", "-o", tmp_path / "labels", "--int8")
    (tmp_path / "one.txt").write_text("d0\n")
    train(tmp_path / "student", "--distilled", tmp_path / "labels", "--documents", tmp_path / "one.txt")
    assert "1 documents" in (tmp_path / "student/README.md").read_text()
    assert overall(run, data, tmp_path / "student", tmp_path) > 0.9


def test_starting_from_the_shipped_model(run, data, tmp_path):
    run("train", data, tmp_path / "model", "--start", "fast", "--epochs", 1)
    [relation] = discparse.load(tmp_path / "model")("The lamp broke because the cat jumped.").relations
    assert (relation.sense, relation.arg2.text) == (made_up.REASON, "the cat jumped")


def test_an_encoder_without_a_vocabulary_is_refused(encoder, tmp_path):
    shutil.copy(encoder / "config.json", tmp_path)
    with pytest.raises(discparse.ModelError, match="encoder"):
        pretrained_tokenizer(str(tmp_path))


def test_a_corpus_without_relations_is_refused(refusal, data, tmp_path):
    shutil.copytree(data, tmp_path / "data")
    (tmp_path / "data/relations.json").write_text("")
    assert "no relations" in refusal("train", tmp_path / "data", tmp_path / "model")


def test_dropout_keeps_the_mean():
    torch.manual_seed(0)
    dropped = ByteDropout(0.25)(torch.ones(301, 333))
    assert (dropped.mean().item(), (dropped == 0).float().mean().item()) == pytest.approx((1, 0.25), abs=0.01)


@pytest.mark.skipif(not torch.cpu._is_avx2_supported(), reason="needs AVX2")
def test_int8_layers_agree_with_float_ones():
    torch.manual_seed(0)
    linear, inputs = torch.nn.Linear(64, 32), torch.randn(9, 64, requires_grad=True)
    outputs = [layer(inputs) for layer in (linear, Int8Linear(linear, inputs.detach().abs().amax(0)))]
    torch.testing.assert_close(*outputs, atol=0.05, rtol=0)
    torch.testing.assert_close(*(torch.autograd.grad(output.sum(), inputs)[0] for output in outputs), atol=0.05, rtol=0)
