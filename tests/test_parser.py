"""The shipped models, through the Python interface."""

import json
import shutil
import textwrap
import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import REASON

import discparse
from discparse.components.stanza_pipeline import PipelineSegmenter, shipped_pipeline
from discparse.components.tokenizer import tokenize
from discparse.components.windows import MAX_OVERLAP, Windows
from discparse.resources import MODELS
from discparse.resources.senses import ENGLISH, TYPES, conll_sense


def assert_valid(parse):
    assert all(token.text == parse.text[token.start : token.end] != "" for token in parse.tokens)
    assert all(first.end <= second.start for first, second in zip(parse.tokens, parse.tokens[1:], strict=False))
    assert [token for bounds in parse.sentences for token in range(*bounds)] == list(range(len(parse.tokens)))
    for r in parse.relations:
        assert (r.type in TYPES, r.sense in ENGLISH, 0 <= r.confidence <= 1) == (True, True, True)
        assert (bool(r.arg1), bool(r.arg2), bool(r.connective)) == (True, True, r.type == "Explicit")
        assert (r.type == "EntRel") == (r.sense == "EntRel")
        tokens = [*r.arg1.tokens, *r.arg2.tokens, *r.connective.tokens]
        assert len(set(tokens)) == len(tokens)
        for span in (r.arg1, r.arg2, r.connective):
            assert span.text == " ".join(parse.text[start:end] for start, end in span.ranges)


def explicit(parse):
    return {r.connective.text: (r.arg1.text, r.arg2.text) for r in parse.relations if r.connective}


def skeleton(parse):
    return [(r.type, r.sense, r.confidence, r.connective.tokens, r.arg1.tokens, r.arg2.tokens) for r in parse.relations]


def test_a_story(parser, story):
    parse = parser(story)
    assert_valid(parse)
    assert parse.relations[0].sense == REASON
    assert explicit(parse)["because"] == ("The ferry stayed in port on Monday", "a storm was coming")
    assert explicit(parse)["Although"][1] == "the wind dropped overnight"
    [implicit] = [r for r in parse.relations if r.arg2.text.startswith("They had stocked")]
    assert (implicit.type, implicit.arg1.text) == ("Implicit", "The islanders were not worried")
    assert implicit.implied_connective
    assert not [r for r in parse.relations if r.arg2.text == "Then she sailed"]


def test_a_split_connective(parser):
    found = explicit(parser("If the river rises any further, then we will have to close the bridge."))
    assert found == {"If then": ("we will have to close the bridge", "the river rises any further")}


@pytest.mark.parametrize("text", ["", " \n\n", "\ufeff", "...", ".START\n\n"])
def test_nothing_to_parse(text, parser):
    assert parser(text).relations == ()


PLAIN = "\"We can't stay,\" said Zoë, because the café's roof leaked.\n\nHowever, nobody moved. It was raining outside."
SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "wrapped": lambda text: "\n\n".join(textwrap.fill(paragraph, 22) for paragraph in text.split("\n\n")),
    "indented": lambda text: textwrap.indent(text, "\t  "),
    "blank lines": lambda text: "\n\n" + text.replace("\n\n", "\n \n\n\n") + "\n\n",
    "header": lambda text: ".START \n\n" + text,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "curly": lambda text: text.replace('"', "“", 1).replace('"', "”").replace("'", "’"),
    "zero width": lambda text: text.replace("cause", "\u200bcau\xadse"),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_text_as_people_save_it(save, parser):
    parse = parser(save(PLAIN))
    assert_valid(parse)
    assert skeleton(parse) == skeleton(parser(PLAIN)) != []


def test_each_line_a_paragraph(parser):
    assert skeleton(discparse.load(line_paragraphs=True)(PLAIN.replace("\n\n", "\n"))) == skeleton(parser(PLAIN))


AWKWARD = {
    "contractions": "I cannot go, I dunno, y'all shouldn't've, we're gonna see James' dog 's (the cat)'s bowl.",
    "controls": "One\f two\x00 three\x1b[0m \u202e four \udc80 👩‍👩‍👧 中文词,",
    "markup": "<p>A <b>bold</b> claim &amp; more.</p>",
    "long token": "See " + "QUJD" * 1000 + " and https://example.org/" + "a/" * 2000,
    "no punctuation": "and then we went to the market so she bought some fish " * 280,
}


@pytest.mark.parametrize("text", AWKWARD.values(), ids=AWKWARD)
@pytest.mark.filterwarnings("ignore::discparse.DiscparseWarning")
def test_awkward_text_is_parsed_to_its_end(text, parser):
    parse = parser(text + "\n\nWe left because it rained.")
    assert_valid(parse)
    assert explicit(parse)["because"] == ("We left", "it rained")


def test_contractions_are_split(parser):
    assert [token.text for token in parser("I can't find Ann's hat.").tokens] == [
        "I",
        "ca",
        "n't",
        "find",
        "Ann",
        "'s",
        "hat",
        ".",
    ]


PIECES = ["We left", "because", "but", "if", "then", "it rained", ". ", ", ", " ", "\n\n", "n't", "'s", "(", ")", "…"]
texts = st.lists(st.sampled_from(PIECES + [f" {piece} " for piece in PIECES]) | st.text(max_size=4), max_size=40)


@pytest.fixture(scope="module", params=["gdtb", "pdtb3", "pdtb2"])
def any_convention(request):
    return discparse.load(convention=request.param)


@given(texts.map("".join))
@pytest.mark.filterwarnings("ignore::discparse.DiscparseWarning")
def test_any_text_gives_valid_relations(any_convention, text):
    parse = any_convention(text)
    assert_valid(parse)
    assert sum(map(str.isalpha, text)) == sum(character.isalpha() for token in parse.tokens for character in token.text)


@pytest.mark.parametrize(
    "text",
    ["It rose approx. 3-fold in a day.", "Jones et al. found it.", "Prof. Jones wrote it.", "We used ca. 20 mice."],
)
def test_an_abbreviation_ends_no_sentence(text, parser):
    parse = parser(f"{text} The rest is known.")
    assert [parse.tokens[first].text for first, _ in parse.sentences] == [text.split()[0], "The"]


def test_an_implied_connective_fits_its_sense(parser):
    assert {sense.split(".")[0] for sense, word in parser.config.labels.expressions if word == "but"} == {"Comparison"}


@pytest.mark.parametrize("overlap", [0, 100, MAX_OVERLAP])
def test_windows_overlap_as_asked(overlap, parser, story):
    [document] = parser.tokenize([discparse.Document("long", story * 20)])
    windows = list(Windows(document, parser.vocabulary).cover(overlap=overlap))
    assert [token for w in windows for token in w.tokens[w.core :]] == list(range(len(document.tokens)))
    for window in windows[1:]:
        assert window.sentences[window.core] > 3 if overlap else window.sentences[window.core] == 1


def test_a_long_document_is_covered_once(parser, story):
    parse = parser("\n".join([story] * 30))
    assert_valid(parse)
    assert sum(r.connective.text == "because" for r in parse.relations) == 30


def test_neighbours_and_threads_change_nothing(parser, story):
    alone = discparse.load(threads=1)(story * 9)
    assert [parse.relations for parse in parser.pipe([PLAIN, story * 9, ""])][1] == alone.relations


def test_given_tokens(parser):
    parse = parser.parse_tokens([["We", "left", "New York", "because", "it", "rained", "."]])
    assert parse.relations[0].connective.tokens == (3,)
    with pytest.raises(discparse.InputError, match="list of words"):
        parser.parse_tokens(["We", "left"])


def test_the_onnx_tokenizer_agrees_with_stanza(parser, story):
    document = [discparse.Document("d", story + "\n" + PLAIN + " Dr. Lee paid $3.50 (about 3%), didn't she?")]
    assert tokenize(document, PipelineSegmenter(shipped_pipeline("tokenize"))) == parser.tokenize(document)


def test_options(parser, story):
    plain = parser(story).relations
    finer = discparse.load(senses="pdtb3")(story).relations
    assert [conll_sense(r.sense) for r in finer] == [r.sense for r in plain]
    assert "Comparison.Concession.Arg1-as-denier" in [r.sense for r in finer]
    assert (
        discparse.load(min_confidence=0.6)(story).relations == tuple(r for r in plain if r.confidence >= 0.6) != plain
    )
    only = discparse.load(only="connectives")(story).relations
    assert [(r.connective, r.sense) for r in only] == [(r.connective, r.sense) for r in plain if r.connective]


def test_syntax():
    [syntax] = discparse.load(syntax=True)("The dog chased a cat.").syntax
    assert (syntax.tags, syntax.heads) == (("DT", "NN", "VBD", "DT", "NN", "."), (2, 3, 0, 5, 3, 3))


@pytest.mark.parametrize("implicit", ["joint", "cgnn", "biattention"])
def test_each_classifier(implicit, parser, story):
    other = discparse.load(implicit=implicit)
    assert_valid(parse := other(story))
    assert explicit(parse) == explicit(parser(story))
    assert [(r.arg1, r.arg2) for r in parse.relations] == [(r.arg1, r.arg2) for r in parser(story).relations]
    chances = other.classify("She opened the door.", "She walked in and sat down.")
    assert sum(chances.values()) == pytest.approx(1, abs=1e-4)
    assert set(chances) <= set(ENGLISH)
    assert chances["Temporal.Asynchronous.Precedence"] > chances["Comparison.Contrast"]


def test_a_classifier_of_your_own(story):
    class Always:
        senses, needs_tags = ["Expansion.Exception"], True

        def classify(self, pairs):
            assert all(len(pair.arg1.words) == len(pair.arg1.tags) == pair.arg1.layers.shape[1] for pair in pairs)
            return np.ones((len(pairs), 1))

    assert {r.sense for r in discparse.load(implicit=Always())(story).relations if not r.connective} == {*Always.senses}


def test_accurate(story):
    try:
        parser = discparse.load("accurate")
    except discparse.ModelError as error:
        if "could not be downloaded" not in str(error):
            raise
        pytest.skip("needs roberta-base from the Hugging Face hub")
    assert_valid(parse := parser(story))
    assert explicit(parse)["until"] == ("the captain waited", "the harbour master had checked the pier")
    with pytest.raises(discparse.ModelError, match="encoder of the model fast"):
        discparse.load("accurate", implicit="biattention")


def test_other_languages_get_a_warning(parser):
    with pytest.warns(discparse.DiscparseWarning, match="English"):
        parser("Wir blieben zu Hause, weil es regnete, aber niemand war deshalb traurig. " * 4)


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", "encoder.onnx", "senses.onnx"])
def test_a_damaged_model_names_the_file(file, tmp_path):
    folder = shutil.copytree(MODELS / "fast", tmp_path / "model")
    (folder / file).write_bytes((folder / file).read_bytes()[:300])
    with pytest.raises(discparse.ModelError, match=file):
        discparse.load(folder)


def test_a_newer_model_is_refused(tmp_path):
    (tmp_path / "config.json").write_text(json.dumps({"format_version": 99}))
    with pytest.raises(discparse.ModelError, match="upgrade"):
        discparse.load(tmp_path)
