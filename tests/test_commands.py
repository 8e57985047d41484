"""`parse` and `conll` as a user calls them."""

import json
import subprocess
import sys

import made_up
import pytest
from made_up import REASON, read_lines

from discparse.cli.parse import WRITERS


@pytest.fixture
def file(tmp_path, story):
    (tmp_path / "ferry.txt").write_text(story, encoding="utf-8")
    return tmp_path / "ferry.txt"


def test_output_is_valid_for_the_shared_task(run, file, tmp_path):
    run(file, "-o", tmp_path / "out.json", "--parses", tmp_path / "parses.json")
    run("validate", tmp_path / "out.json")
    sentences = json.loads((tmp_path / "parses.json").read_bytes())["ferry"]["sentences"]
    words = [word for sentence in sentences for word in sentence["words"]]
    word, facts = words[read_lines((tmp_path / "out.json").read_text())[0]["Connective"]["TokenList"][0]]
    assert (word, facts["PartOfSpeech"]) == ("because", "IN")
    assert ["nsubj", "stayed-3", "ferry-2"] in sentences[0]["dependencies"]


@pytest.mark.parametrize("form", WRITERS)
def test_every_format(form, run, file):
    assert REASON.lower() in run(file, "--format", form).stdout.lower()
    assert REASON.lower() not in run("-", "--format", form, stdin="").stdout.lower()


def test_standard_input(run):
    [relation] = read_lines(run("-", stdin="We left because it rained.".encode("utf-16")).stdout)
    assert (relation["DocID"], relation["Arg2"]["CharacterSpanList"]) == ("stdin", [[16, 25]])
    assert run("-", stdin="").stdout == ""


def test_one_bad_file_does_not_stop_a_folder(run, file):
    file.with_name("a.pdf").write_bytes(b"%PDF-1.4")
    result = run(file.parent, status=1)
    assert {relation["DocID"] for relation in read_lines(result.stdout)} == {"ferry"}
    assert "a.pdf: this is a PDF" in result.stderr


def test_refusals(refusal, file, story):
    assert "nowhere.txt: no such file" in refusal(file.with_name("nowhere.txt"))
    assert "\x1b" not in refusal(file.with_name("no\x1b[2Jwhere.txt"))
    assert "--max-characters" in refusal(file, "--max-characters", 10)
    assert "config.json" in refusal(file, "--model", file.parent)
    assert "is also an input" in refusal(file, "-o", file)
    assert file.read_text(encoding="utf-8") == story


def test_a_closed_pipe_is_silent(file, story):
    file.write_text(story * 100)
    with subprocess.Popen([sys.executable, "-m", "discparse", file], stdout=-1, stderr=-1) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_plain_parse_imports_no_extra(file):
    command = [sys.executable, "-X", "importtime", "-m", "discparse", file]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "onnxruntime" in imported
    assert not {"torch", "transformers", "distributed", "flask", "spacy"} & set(imported)


def test_the_shared_task(run, tmp_path):
    data = made_up.corpus(tmp_path / "data")
    run("conll", data, "fast", tmp_path / "out")
    scores = json.loads(run("score", data / "relations.json", tmp_path / "out/output.json", "--json").stdout)
    assert scores["exact"]["explicit"]["overall"]["counts"] == [12, 12, 12]


@pytest.mark.parametrize("implicit", ["joint", "cgnn"])
def test_the_sense_only_task_reads_no_answer(implicit, run, tmp_path):
    data = made_up.corpus(tmp_path / "data")
    gold, outputs = read_lines((data / "relations.json").read_text()), []
    for word in ("so", "but"):
        hinted = [
            r if r["Type"] == "Explicit" else r | {"Connective": {"RawText": word, "TokenList": []}} for r in gold
        ]
        made_up.write_lines(data / "relations-no-senses.json", [r | {"Sense": [], "Type": ""} for r in hinted])
        run("conll", data, "fast", tmp_path / word, "--sense-only", "--implicit", implicit)
        outputs.append(read_lines((tmp_path / word / "output.json").read_text()))
    assert outputs[0] == outputs[1]
    assert [(r["ID"], r["Arg1"]["RawText"]) for r in outputs[0]] == [(r["ID"], r["Arg1"]["RawText"]) for r in gold]
    assert outputs[0][0]["Sense"] == [REASON]
    run("evaluate", data, tmp_path / "so", tmp_path / "result", "--sense-only")
