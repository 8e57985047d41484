import csv
import json
import tarfile

import pytest
from made_up import REASON

from discparse.conll_scorer import read_relations, score_exact
from discparse.conversion.splits import splitter
from discparse.formats.corpus import read_corpus

TEXT = ".START \n\nPrices fell because demand didn't last. Shops closed.\n"
TREES = """( (S (NP (NNS Prices)) (VP (VBD fell) (SBAR (IN because) (S (NP (NN demand) (-NONE- *T*-1))
 (VP (VBD did) (RB n't) (VP (VB last)))))) (. .)) )
( (S (NP (NNS Shops)) (VP (VBD closed)) (. .)) )
"""
FIRST, SECOND, WHOLE, LAST = (
    "Prices fell",
    "demand didn't last",
    "Prices fell because demand didn't last",
    "Shops closed",
)


def ranges(words):
    return f"{TEXT.index(words)}..{TEXT.index(words) + len(words)}" if words else ""


def pipe(width, cells):
    return "|".join(cells.get(column, "") for column in range(width)) + "\n"


def pdtb3(kind, connective, inserted, sense, arg1, arg2):
    return pipe(34, {0: kind, 1: ranges(connective), 7: inserted, 8: sense, 14: ranges(arg1), 20: ranges(arg2)})


def pdtb2(kind, connective, inserted, sense, arg1, arg2):
    spans = {3: ranges(connective), 5: connective, 22: ranges(arg1), 24: arg1, 32: ranges(arg2), 34: arg2}
    return pipe(48, {0: kind, 1: "02", 2: "01", 9: inserted, 11: sense, **spans})


RELATIONS = [
    ("Explicit", "because", "", REASON, FIRST, SECOND),
    ("Implicit", "", "so", "Contingency.Cause.Result", WHOLE, LAST),
]
WANTED = [("Explicit", "because", REASON, FIRST, SECOND), ("Implicit", "so", "Contingency.Cause.Result", WHOLE, LAST)]


def summary(folder):
    relations = read_relations(folder / "relations.json")
    return [(r.type, r.connective.text, *r.senses, r.arg1.text, r.arg2.text) for r in relations]


@pytest.fixture
def files(tmp_path):
    for name, text in (("raw/02/wsj_0201", TEXT), ("trees/wsj_0201.mrg", TREES), ("pipes/wsj_0201.pipe", "")):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text(text)
    return tmp_path


@pytest.mark.parametrize("line", [pdtb3, pdtb2])
@pytest.mark.parametrize("trees", [False, True])
def test_pipe_files(line, trees, files, run):
    (files / "pipes/wsj_0201.pipe").write_text("".join(line(*relation) for relation in RELATIONS))
    tokens = ["--trees", files / "trees"] * trees
    run("convert", files / "pipes", files / "out", "--raw", files / "raw", "--split", "ji", *tokens)
    assert summary(files / "out/train") == WANTED
    [item] = read_corpus(files / "out/train")
    assert [token.text for token in item.document.tokens][3:7] == ["demand", "did", "n't", "last"]
    assert (item.annotations[0].pdtb3_senses if line is pdtb3 else item.annotations[0].pdtb2_senses) == (REASON,)
    sentence = json.loads((files / "out/train/parses.json").read_bytes())["wsj_0201"]["sentences"][1]
    assert ("(NNS Shops)" in sentence["parsetree"]) == trees


def test_pdtb2_csv_needs_no_raw_text(tmp_path, run):
    names = "Relation Section FileNumber Connective_SpanList Connective_RawText Conn1 ConnHeadSemClass1 Arg1_SpanList"
    names += " Arg1_RawText Arg2_SpanList Arg2_RawText ConnHeadSemClass2 Conn2SemClass1 Conn2SemClass2"
    rows = [(t, 22, 1, ranges(c), c, word, s, ranges(a), a, ranges(b), b) for t, c, word, s, a, b in RELATIONS]
    with (tmp_path / "pdtb2.csv").open("w", newline="") as file:
        csv.writer(file).writerows([names.split(), *rows])
    run("convert", tmp_path / "pdtb2.csv", tmp_path / "out", "--split", "lin")
    assert summary(tmp_path / "out/dev") == WANTED


def test_dropped_lines_are_reported(files, run):
    lines = [pdtb3(*RELATIONS[0]), "too|short\n", pdtb3("NoRel", "", "", "", WHOLE, LAST)]
    lines.append(pdtb3(*RELATIONS[1]).replace(ranges(LAST), "900..990"))
    (files / "pipes/wsj_0201.pipe").write_text("".join(lines))
    run("convert", files / "pipes", files / "out", "--raw", files / "raw")
    with (files / "out/report.csv").open(encoding="utf-8-sig") as file:
        report = {row["place"][-6:]: row["action"] for row in csv.DictReader(file)}
    assert report == {"line 2": "dropped", "line 3": "dropped", "line 4": "dropped"}
    assert summary(files / "out") == WANTED[:1]


def test_pdtb3_needs_raw_text(files, refusal):
    (files / "pipes/wsj_0201.pipe").write_text(pdtb3(*RELATIONS[0]))
    assert "--raw" in refusal("convert", files / "pipes", files / "out")


def test_section_splits():
    documents = [f"wsj_{section:02}01" for section in (0, 2, 20, 21, 22, 23, 24)]
    assert list(map(splitter("ji"), documents)) == ["dev", "train", "train", "test", "test", None, None]
    assert list(map(splitter("lin"), documents)) == [None, "train", "train", "train", "dev", "test", None]


def test_gum_converts_to_the_training_data(shared, tmp_path, run):
    for archive in (shared / "data/gum").glob("*.tar.xz"):
        with tarfile.open(archive) as file:
            file.extractall(tmp_path, filter="data")
    gum, gold = tmp_path / "gum", read_relations(shared / "data/gdtb-conll/dev/relations.json")
    (tmp_path / "split.md").write_text("# dev\n" + "".join(f"* {name}\n" for name in {r.doc_id for r in gold}))
    pipes = gum / "rst/gdtb/pdtb"
    sources = ["--raw", pipes / "raw", "--conllu", gum / "dep", "--split", tmp_path / "split.md"]
    run("convert", pipes / "gold", tmp_path / "out", *sources)
    assert score_exact(gold, read_relations(tmp_path / "out/dev/relations.json")).measures["overall"].f1 > 0.95
