"""The published classifiers' equations, against values worked out without torch."""

import json
import math
import shutil

import h5py
import numpy as np
import pytest
import torch

from discparse import ModelError
from discparse.nn.biattention import BiAttention, GluBlock
from discparse.nn.cgnn import GatedUnit
from discparse.nn.layers import Highway, top_pool
from discparse.pipeline.contextual import read_elmo


def sigmoid(value):
    return 1 / (1 + math.exp(-value))


def fill(linear, weight, bias):
    linear.load_state_dict({"weight": torch.tensor(weight), "bias": torch.tensor(bias)})


def test_the_collaborative_gate():
    unit = GatedUnit(1)
    for linear, weight, bias in ((unit.cell, 0.5, 0.1), (unit.input_gate, -1.0, 0.2), (unit.output_gate, 2.0, -3.0)):
        fill(linear, [[weight]], [bias])
    wanted = math.tanh(math.tanh(1.1) * sigmoid(-1.8)) * sigmoid(1.0)
    assert unit(torch.tensor([2.0])).item() == pytest.approx(wanted)


def test_the_highway():
    highway = Highway(1)
    fill(highway.transform, [[3.0]], [0.0])
    fill(highway.gate, [[0.0]], [1.0])
    gate = sigmoid(1)
    outputs = highway(torch.tensor([[2.0], [-2.0]])).flatten().tolist()
    assert outputs == pytest.approx([gate * 6 + (1 - gate) * 2, (1 - gate) * -2])


def test_the_glu_block():
    block = GluBlock(1, 3)
    fill(block.convolution.linear, [[1.0, 10.0, 100.0], [0.0, 1.0, 0.0]], [0.0, -1.0])
    outputs = block(torch.tensor([[[1.0], [2.0], [9.0]]]), torch.tensor([[True, True, False]]))
    assert outputs.flatten().tolist() == pytest.approx([210 * sigmoid(0), 21 * sigmoid(1), 0])


def test_bi_attention():
    attention = BiAttention(4)
    fill(attention.ffn, (2 * np.eye(4)).tolist(), [0.0] * 4)
    first, second = torch.eye(4)[None, :2], torch.tensor([[[1.0, 0, 0, 0], [3.0, 1, 0, 0]]])
    mask = torch.ones(1, 2, dtype=torch.bool)
    on_second, on_first = attention(first, second, mask, mask)  # The scores are [[1, 3], [0, 1]].
    assert on_second[0, :, 1].tolist() == pytest.approx([sigmoid(2), sigmoid(1)])
    assert on_first[0, :, 0].tolist() == pytest.approx([sigmoid(1), sigmoid(2)])


def test_top_two_pooling():
    values, mask = torch.tensor([[1.0, 5, 3], [2, 9, 9]])[..., None], torch.tensor([[1, 1, 1], [1, 0, 0]]).bool()
    assert top_pool(values, mask, 2).tolist() == [[5, 3], [2, 2]]


@pytest.mark.parametrize("number", range(3))
def test_elmo_matches_allennlp(number, shared):
    elmo, states = read_elmo(shared / "elmo"), {}
    with h5py.File(shared / f"elmo/lm_embeddings_{number}.hdf5") as file:
        for row, sentence in enumerate(json.loads((shared / "elmo/sentences.json").read_bytes())[number]):
            [layers] = elmo([sentence.split()], states)
            np.testing.assert_allclose(layers[-1], np.concatenate(file[str(row)][...], -1), atol=2e-6)


def test_elmo_of_the_wrong_shape_is_refused(shared, tmp_path):
    options = json.loads((shared / "elmo/options.json").read_bytes())
    options["lstm"]["dim"] += 1
    (tmp_path / "options.json").write_text(json.dumps(options))
    shutil.copy(shared / "elmo/lm_weights.hdf5", tmp_path)
    with pytest.raises(ModelError, match="calls for"):
        read_elmo(tmp_path)
