import pytest

import discparse


@pytest.fixture(scope="module")
def relations():
    parsers = {name: discparse.load(convention=name) for name in ("gdtb", "pdtb3", "pdtb2")}
    return lambda name, text: [(r.arg1.text, r.connective.text, r.arg2.text) for r in parsers[name](text).relations]


def test_attribution_is_outside(relations):
    text = "The minister said that the bridge was closed because the river had risen."
    assert ("the bridge was closed", "because", "the river had risen") in relations("pdtb3", text)


def test_attribution_is_outside_between_sentences_too(relations):
    text = "The minister said that the bridge was safe. However, it closed within a week, officials said."
    assert ("the bridge was safe", "However", "it closed within a week") in relations("pdtb3", text)


def test_a_connective_over_both_conjuncts_is_outside(relations):
    text = "If the price falls and the weather holds, we will buy the farm."
    assert ("the price falls", "and", "the weather holds") in relations("pdtb3", text)


def test_opening_particles_are_outside(relations):
    text = "Well, the plan looked simple. However, it failed within a week."
    assert relations("gdtb", text)[0][0] == "Well, the plan looked simple"
    assert relations("pdtb3", text)[0][0] == "the plan looked simple"


@pytest.mark.parametrize("citation", ["[12]", "[3, 4]", "(Lee et al., 2004)", "(Fig. 2)"])
def test_a_closing_citation_is_outside(citation, relations):
    text = f"The cells divide quickly {citation}. However, they die within a week {citation}."
    assert relations("pdtb2", text) == [("The cells divide quickly", "However", "they die within a week")]


def test_conjoined_verb_phrases(relations):
    text = "The farmer opened the gate and walked into the field."
    assert relations("gdtb", text) == [("The farmer opened the gate", "and", "walked into the field")]
    assert relations("pdtb3", text) == [("opened the gate", "and", "walked into the field")]
    assert relations("pdtb2", text) == []


def test_pdtb2_knows_only_its_own_connectives(relations):
    text = "She saved money by walking to work."
    assert relations("pdtb3", text) == [("She saved money", "by", "walking to work")]
    assert relations("pdtb2", text) == []


def test_pdtb2_reads_but_as_contrast():
    text = "The task was hard, but she finished it."
    senses = [discparse.load(convention=name)(text).relations[0].sense for name in ("pdtb3", "pdtb2")]
    assert senses == ["Comparison.Concession", "Comparison.Contrast"]
