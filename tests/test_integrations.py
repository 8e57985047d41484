import io

import pytest
import spacy
from spacy.tokens import Doc

import discparse
import discparse.integrations.spacy
from discparse.integrations.server import create_app
from discparse.integrations.stanza import pipeline

TEXT = "We didn't  go out because it rained.\n\nThe well-known café was shut, so we cooked."


def test_stanza():
    doc = pipeline()(TEXT)
    words = [word.text for word in doc.iter_words()]
    assert [words[r.connective.tokens[0]] for r in doc.discourse.relations if r.connective] == ["because", "so"]
    assert doc.discourse.relations[0].arg1.text == "We didn't  go out"


def test_stanza_with_given_tokens_and_options():
    nlp = pipeline(tokenize_pretokenized=True, discourse_senses="pdtb3")
    [relation] = nlp([["We", "will", "go", "if", "it", "stops", "raining", "."]]).discourse.relations
    assert (relation.connective.tokens, relation.sense) == ((3,), "Contingency.Condition.Arg2-as-cond")


@pytest.mark.parametrize("sentences", [False, True])
def test_spacy(sentences):
    nlp = spacy.blank("en")
    for name in ["sentencizer"] * sentences + ["discparse"]:
        nlp.add_pipe(name)
    empty, doc = nlp.pipe(["", TEXT])
    assert empty._.discourse.relations == ()
    assert [doc[r.connective.tokens[0]].text for r in doc._.discourse.relations if r.connective] == ["because", "so"]
    assert Doc(nlp.vocab).from_bytes(doc.to_bytes())._.discourse == doc._.discourse


@pytest.fixture(scope="module")
def client():
    return create_app(discparse.load(max_characters=200), ["localhost"]).test_client()


def test_the_json_endpoint(client, parser):
    wanted = parser(TEXT, "text").to_conll()
    assert client.post("/parse", json={"text": TEXT}).json["relations"] == wanted
    assert client.post("/parse", data=TEXT.encode("utf-16")).json["relations"] == wanted


def test_the_server_refuses_clearly(client):
    for size in (201, 100_000):
        response = client.post("/parse", json={"text": "a" * size})
        assert (response.status_code, "200 characters" in response.json["error"]) == (413, True)
    assert "JSON object" in client.post("/parse", json=["text"]).json["error"]
    assert client.get("/", headers={"Host": "other.example"}).status_code == 400
    response = client.post("/", data={"file": (io.BytesIO(b"%PDF-1.4"), "<b>.pdf")})
    assert (response.status_code, "&lt;b&gt;.pdf: this is a PDF" in response.text) == (400, True)
