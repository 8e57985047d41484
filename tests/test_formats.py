"""Each format is read back by another library, with text that would break a careless writer."""

import csv
import io

import networkx
import pandas
import pytest
from made_up import CONTRAST, REASON, parsed, read_lines

from discparse import InputError, Parse
from discparse.cli.parse import WRITERS
from discparse.conll_scorer import read_relations

AWKWARD = '=SUM(A1) | <b>"x"</b> &\ty\r\nz \x0b é'


def written(form, *documents):
    return b"".join(WRITERS[form](documents))


def test_conll():
    first, second = read_lines(written("conll", parsed()).decode())
    assert first == {
        **{"DocID": "doc", "ID": 1, "Type": "Explicit", "Sense": [REASON], "Confidence": 0.9},
        "Connective": {"CharacterSpanList": [[8, 15]], "RawText": "because", "TokenList": [2]},
        "Arg1": {"CharacterSpanList": [[0, 7]], "RawText": "We left", "TokenList": [0, 1]},
        "Arg2": {"CharacterSpanList": [[16, 25]], "RawText": "it rained", "TokenList": [3, 4]},
    }
    assert (second["ImpliedConnective"], second["Connective"]["TokenList"]) == ("but", [])


def test_csv_keeps_text_as_text():
    data = written("csv", parsed(AWKWARD, id="@home"))
    assert data.startswith(b"\xef\xbb\xbf")
    first, _ = csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""))
    assert (first["doc_id"], first["arg1"]) == ("'@home", "'" + AWKWARD.replace("\x0b", " "))


def test_rels():
    header, *rows = (line.split("\t") for line in written("rels", parsed(), parsed(AWKWARD)).decode().splitlines())
    assert [len(row) for row in rows] == [len(header)] * 4
    first = dict(zip(header, rows[0], strict=True))
    assert [first[name] for name in ("unit1_toks", "unit2_txt", "s1_toks", "label")] == [
        *("1-2", "it rained", "1-6", "contingency.cause")
    ]


def test_graphml():
    graph = networkx.read_graphml(io.BytesIO(written("graphml", parsed(AWKWARD))))
    edges = {data["sense"]: graph.nodes[arg2]["text"] for _, arg2, data in graph.edges(data=True)}
    assert edges == {REASON: "it rained", CONTRAST: "Nobody minded"}


def test_pipe_is_read_back_by_the_converter(run, tmp_path):
    documents = parsed(id="a|b"), parsed("They ran", id="c")
    (tmp_path / "raw").mkdir()
    for document in documents:
        (tmp_path / "raw" / f"{document.id}.txt").write_text(document.text)
    (tmp_path / "all.pipe").write_bytes(written("pipe", *documents))
    run("convert", tmp_path / "all.pipe", tmp_path / "out", "--raw", tmp_path / "raw")
    back = [(r.doc_id, r.type, *r.senses, r.arg1, r.arg2) for r in read_relations(tmp_path / "out/relations.json")]
    assert back == [(d.id, r.type, r.sense, r.arg1, r.arg2) for d in documents for r in d.relations]


def test_text_has_no_control_characters():
    assert "\x1b" not in written("text", parsed("We \x1b[2J left")).decode()


def test_records_and_graph():
    parse = Parse.of(parsed())
    assert pandas.DataFrame(parse.to_records()).sense.tolist() == [REASON, CONTRAST]
    assert parse.to_networkx().number_of_edges() == 2


def test_saving(tmp_path):
    parse = Parse.of(parsed(AWKWARD + " \udc80"))
    parse.save(tmp_path / "parse.json")
    assert Parse.load(tmp_path / "parse.json") == parse
    (tmp_path / "parse.json").write_text('{"format_version": 2}')
    with pytest.raises(InputError, match="upgrade"):
        Parse.load(tmp_path / "parse.json")
