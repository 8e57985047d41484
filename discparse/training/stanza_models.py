"""Train the small Stanza models that ship with discparse, with Stanza's own trainers.

    python -m discparse.training.stanza_models tokenizer OUT --train A.conllu --train B.conllu --dev C.conllu

The tokenizer learns to cut straight into words (*do|n't*), so no multi-word expander is needed and every word keeps
its offsets.
"""

import json
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import chdir
from importlib import import_module
from pathlib import Path

import click
import conllu

from discparse.components.cleaning import clean_word
from discparse.formats.conllu import opens_paragraph, read_sentences, spaced_words
from discparse.training.stanza_export import export_tokenizer, halve

_SHARED = "--lang en --shorthand en_discparse --device cpu --seed 1 --save_dir . --save_name model.pt"
_NARROW = "--no_pretrain --num_layers 2 --word_emb_dim 64 --word_cutoff 2 --transformed_dim 48 --word_dropout 0.1"
_OPTIONS = {
    "tokenizer": "--txt_file train.txt --label_file train.labels --dev_txt_file dev.txt --dev_label_file dev.labels "
    "--mwt_json_file mwt.json --no_use_mwt --hidden_dim 48 --max_seqlen 300 --batch_size 24 --steps 5000 --lr0 4e-3 "
    "--dropout 0.1 --unit_dropout 0.05 --feat_unit_dropout 0.02 --feat_dropout 0.01 --eval_steps 500 "
    "--report_steps 250 --anneal 0.5 --anneal_after 1500 --shuffle_steps 500",
    "tagger": f"--train_file train.conllu --eval_file dev.conllu {_NARROW} --hidden_dim 96 --char_hidden_dim 64 "
    "--char_emb_dim 24 --char_bidirectional --deep_biaff_hidden_dim 96 --composite_deep_biaff_hidden_dim 16 "
    "--tag_emb_dim 16 --dropout 0.2 --batch_size 48 --max_steps 2400 --eval_interval 400 --fix_eval_interval "
    "--log_step 200",
    "parser": f"--train_file train.conllu --eval_file dev.conllu {_NARROW} --hidden_dim 128 --no_char --no_ufeats "
    "--deep_biaff_hidden_dim 64 --tag_emb_dim 32 --dropout 0.15 --optim adam --lr 3e-3 --beta2 0.95 "
    "--weight_decay 0 --no_second_optim --no_checkpoint --batch_size 800 --max_steps 1600 --eval_interval 400 "
    "--log_step 200",
}


def _sentences(paths: Sequence[Path]) -> Iterator[conllu.TokenList]:
    return (sentence for path in paths for sentence in read_sentences(path))


def _write_tokenizer_data(paths: Sequence[Path], stem: Path) -> None:
    """Stanza's character labels: 0 inside a word, 1 at its end, 2 at the end of a sentence."""
    paragraphs: list[tuple[list[str], list[str]]] = []
    speaker = None
    for sentence in _sentences(paths):
        previous, speaker = speaker, sentence.metadata.get("speaker")
        if not paragraphs or speaker != previous or opens_paragraph(sentence):
            paragraphs.append(([], []))
        words = [(form, spaced) for word, spaced in spaced_words(sentence) if (form := clean_word(word["form"]))]
        for number, (form, spaced) in enumerate(words, 1):
            paragraphs[-1][0].append(form + " " * spaced)
            paragraphs[-1][1].append("0" * (len(form) - 1) + ("2" if number == len(words) else "1") + "0" * spaced)
    texts = ["".join(forms).rstrip() for forms, _ in paragraphs]
    labels = ["".join(marks)[: len(text)] for text, (_, marks) in zip(texts, paragraphs, strict=True)]
    stem.with_suffix(".txt").write_text("\n\n".join(texts), encoding="utf-8")
    stem.with_suffix(".labels").write_text("\n\n".join(labels), encoding="utf-8")


def _write_syntax_data(paths: Sequence[Path], stem: Path) -> None:
    """Words with tags and heads only. The lemma is the word, as it will be at prediction."""
    with stem.with_suffix(".conllu").open("w", encoding="utf-8") as out:
        for sentence in _sentences(paths):
            for word in sentence.filter(id=lambda number: isinstance(number, int)):
                form = clean_word(word["form"]) or "_"
                columns = [word["id"], form, form, word["upos"], word["xpos"], "_", word["head"], word["deprel"]]
                print(*columns, "_", "_", sep="\t", file=out)
            print(file=out)


def train_stanza_model(kind: str, out: Path, train: Sequence[Path], dev: Sequence[Path]) -> None:
    """Write `out/<kind>.pt`. The trainer works in a scratch folder, so the checkpoint records no real path."""
    write = _write_tokenizer_data if kind == "tokenizer" else _write_syntax_data
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        write(train, scratch / "train")
        write(dev, scratch / "dev")
        (scratch / "mwt.json").write_text(json.dumps([]))
        with chdir(scratch):
            import_module(f"stanza.models.{kind}").main(f"{_SHARED} {_OPTIONS[kind]}".split())
        shutil.copy(scratch / "model.pt", out / f"{kind}.pt")
    (export_tokenizer if kind == "tokenizer" else halve)(out / f"{kind}.pt")


@click.command(help=__doc__)
@click.argument("kind", type=click.Choice(list(_OPTIONS)))
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--train", multiple=True, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--dev", multiple=True, required=True, type=click.Path(exists=True, path_type=Path))
def main(kind: str, out: Path, train: Sequence[Path], dev: Sequence[Path]) -> None:
    train_stanza_model(kind, out, train, dev)


if __name__ == "__main__":
    main()
