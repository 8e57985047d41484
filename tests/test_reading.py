"""From bytes to documents."""

import gzip
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import record

from discparse import Document, InputError
from discparse.formats.conll import read_relations
from discparse.formats.conllu import read_conllu
from discparse.formats.files import decode
from discparse.formats.parses import read_parses
from discparse.formats.pdtb import read_pdtb
from discparse.formats.saved import load_document
from discparse.formats.sources import Refusal, SourceReader, find_sources
from discparse.formats.treebank import read_trees

TEXTS = [
    "She said “no”, so we left.",
    "The café closed — it’s a pity.",
    "Zoë paid £5.",
    "Naïve, but true…",
    "It cost €20 because the crème brûlée was extra.\r\n" * 40,
]


def read(path, **options):
    reader = SourceReader(**{"max_characters": 10**7, **options})
    return [item for source in find_sources([path]) for item in reader.read(source)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_encodings(text, encoding):
    assert decode(text.encode(encoding), "file") == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\ufeff", exclude_categories=["Cc"])))
def test_any_utf8_text_is_read_as_utf8(text):
    assert decode(f"So {text}".encode(), "file") == f"So {text}"


@pytest.mark.parametrize(
    "odd", ["\f", "\x1b[0m", "\u200b", "👩‍👩‍👧", "中文", "\x07\x08", "<b>", "=+-*/#" * 30, "ÀÉÎÕÜ" * 9]
)
def test_odd_characters_do_not_change_the_encoding(odd):
    for text in (odd, f"We left {odd} early.", f"It’s {odd} so {odd} we {odd} left."):
        assert decode(text.encode(), "file") == text


def test_a_named_encoding():
    with pytest.raises(InputError, match="--encoding utf-16-le"):
        decode("We left early.".encode("utf-16-le"), "file")
    assert decode("Привет".encode("koi8-r"), "file", "koi8-r") == "Привет"
    with pytest.raises(InputError, match="unknown encoding"):
        decode(b"a", "file", "rot13")


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"%PDF-1.7\n", "pdftotext"),
        (b"PK\x03\x04rest", "pandoc"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "binary"),
    ],
    ids=["pdf", "word", "image"],
)
def test_other_files_are_refused(data, advice, tmp_path):
    (tmp_path / "a.txt").write_bytes(data)
    [refusal] = read(tmp_path)
    assert "a.txt" in refusal.reason
    assert advice in refusal.reason


def test_folders(tmp_path):
    for name in ("a.txt", "in/b.txt", "c.md", ".DS_Store", ".git/d.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Hello.")
    assert [document.id for document in read(tmp_path)] == ["a", "c.md", "in/b"]
    (tmp_path / "a").write_text("Hello.")
    with pytest.raises(InputError, match="both get the DocID a"):
        read(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(("suffix", "pack"), [("", bytes), (".gz", gzip.compress), (".xz", lzma.compress)])
def test_corpora(suffix, pack, encoding, tmp_path):
    lines = [json.dumps({"n": number, "body": text}, ensure_ascii=False) for number, text in enumerate(TEXTS)]
    (tmp_path / f"c.jsonl{suffix}").write_bytes(pack("\r\n".join([*lines, "", "{oops", "[]"]).encode(encoding)))
    *documents, broken, fieldless = read(tmp_path, id_field="n", text_field="body")
    assert documents == [Document(str(number), text) for number, text in enumerate(TEXTS)]
    assert "line 7: not JSON" in broken.reason
    assert "--id-field" in fieldless.reason


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_corpus_whose_first_accent_comes_late(encoding, tmp_path):
    texts = ["plain words " * 100] * 1000 + ["The café closed — it’s a pity."]
    lines = (json.dumps({"id": number, "text": text}, ensure_ascii=False) for number, text in enumerate(texts))
    (tmp_path / "c.jsonl").write_text("\n".join(lines), encoding)
    last = read(tmp_path)[-1]
    assert "--encoding" in last.reason if encoding == "cp1252" else last.text == texts[-1]


def test_the_size_limit(tmp_path):
    (tmp_path / "a.txt").write_text("word " * 100)
    assert isinstance(read(tmp_path, max_characters=500)[0], Document)
    assert "--max-characters" in read(tmp_path, max_characters=499)[0].reason


WORD = ["Hi", {"CharacterOffsetBegin": 0, "CharacterOffsetEnd": 2, "PartOfSpeech": "UH"}]
READERS = {
    "relations": (read_relations, json.dumps(record([0], [2], connective=[1]))),
    "parses": (
        lambda path: list(read_parses(path, path.parent)),
        json.dumps({"file.jsonl": {"sentences": [{"words": [WORD], "dependencies": [["root", "ROOT-0", "Hi-1"]]}]}}),
    ),
    "pipe": (lambda path: list(read_pdtb(path)), "Explicit|3..5" + "|" * 13 + "0..2" + "|" * 6 + "6..9" + "|" * 13),
    "conllu": (
        lambda path: read_conllu(path, "d"),
        "# text = Hi\n1\tHi\thi\tINTJ\tUH\t_\t0\troot\t_\tSpaceAfter=No\n\n",
    ),
    "trees": (read_trees, "( (S (NP (-NONE- *)) (VP (VB Go))) )\n"),
    "saved": (load_document, '{"format_version": 1, "document": {"id": "d", "text": "Hi", "sentences": [[0, 1]]}}'),
    "corpus": (read, '{"id": 1, "text": "Hi"}\n'),
}
edits = st.tuples(st.integers(0, 200), st.integers(0, 6), st.text('0129-.,|()[]{}"\t\n_e=é', max_size=3))


@pytest.mark.parametrize("name", READERS)
@given(edits=st.lists(edits, max_size=3))
def test_a_damaged_file_is_read_or_refused(name, edits, tmp_path):
    reader, text = READERS[name]
    for place, cut, added in edits:
        text = text[: place % (len(text) + 1)] + added + text[place % (len(text) + 1) + cut :]
    path = tmp_path / "file.jsonl"
    path.write_text(text, encoding="utf-8")
    try:
        result = reader(path)
    except InputError as error:
        result = Refusal("", str(error))
        assert str(tmp_path) in result.reason
    assert edits or (result and not isinstance(result, Refusal))
