"""`discparse train-implicit`, `discparse experiment` and `discparse attention`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import msgspec

import discparse
from discparse.cli import options
from discparse.cli.output import tell
from discparse.cli.train import prepare
from discparse.errors import InputError
from discparse.formats.files import write_bytes
from discparse.training.implicit.presets import PRESETS
from discparse.training.implicit.tables import TABLES


def _changes(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    return {name: value for name, _, value in (change.partition("=") for change in given)}


def _list(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if not wanted:
        return
    for name, table in TABLES.items():
        click.echo(f"table {name}: {table.about}; by default with {table.preset}")
    for name, preset in PRESETS.items():
        values = msgspec.structs.asdict(preset.shape) | msgspec.structs.asdict(preset.schedule)
        click.echo(f"\npreset {name}: {' '.join(f'{key}={value}' for key, value in values.items())}")
        for assumption in preset.assumed:
            click.echo(f"  assumed: {assumption}")
    context.exit()


_shared: Callable[[Any], Any] = options.together(
    click.option("--set", "changes", multiple=True, metavar="NAME=VALUE", callback=_changes, help="Change the preset."),
    click.option(
        "--vectors",
        type=click.Path(path_type=Path, exists=True, dir_okay=False),
        help="word2vec file, binary (.bin) or text. The default derives vectors from --model.",
    ),
    click.option("--context", help="Folder with ELMo's two files, or a transformer. The default is --model's encoder."),
    options.model,
    options.device,
    options.threads,
    options.encoding,
)


@click.command()
@click.argument("data", type=options.PATH)
@click.argument("out", type=options.PATH)
@click.option("--dev", type=options.PATH, required=True, help="Corpus that chooses the epoch.")
@click.option("--preset", type=click.Choice(list(PRESETS)), default="biattention", show_default=True)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--int8", is_flag=True, help="Store large matrices in int8, as the shipped classifiers do.")
@_shared
def train_implicit(
    data: Path,
    out: Path,
    dev: Path,
    preset: str,
    seed: int,
    int8: bool,
    changes: dict[str, str],
    device: str,
    threads: int | None,
    encoding: str | None,
    **sources: Any,
) -> None:
    """Train CGNN or bi-attention on the non-explicit relations of DATA, for `--implicit OUT`."""
    chosen = PRESETS[preset].changed(changes)
    if (out / "config.json").exists():
        raise InputError(f"{out}: holds a finished model; name another folder, or remove it")
    prepare(threads)
    from discparse.pipeline.classifiers import save_classifier
    from discparse.training.implicit.data import PairData, Sources
    from discparse.training.implicit.trainer import evaluate, train_classifier

    pairs = PairData({"train": data, "dev": dev}, Sources(**sources), encoding)
    pairs.check("senses", chosen.shape)
    out.mkdir(parents=True, exist_ok=True)
    classifier = train_classifier(pairs, "senses", chosen, seed=seed, device=device)
    save_classifier(out, classifier, "int8" if int8 else "float32")
    accuracy = evaluate(classifier, pairs.instances("dev", "senses"), "senses")["accuracy"]
    result = f"Accuracy on the non-explicit relations that chose its epoch, arguments given: {100 * accuracy:.1f}."
    about = f"A discparse classifier of the preset `{preset}`. The licences of its corpus and vectors apply to it."
    write_bytes(out / "README.md", f"# {out.resolve().name}\n\n{about}\n\n{result}\n".encode())
    tell(result)


@click.command()
@click.argument("tables", metavar="TABLE...", nargs=-1, required=True, type=click.Choice(list(TABLES)))
@click.argument("corpus", type=options.FOLDER)
@click.option("-o", "--output", required=True, type=options.PATH, help="Folder for the runs and the tables.")
@click.option("--preset", type=click.Choice(list(PRESETS)), help="The default is the paper's own.")
@click.option("--seeds", type=click.IntRange(1), default=3, show_default=True, help="Runs for each cell.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of Markdown.")
@click.option(
    "--list", is_flag=True, is_eager=True, expose_value=False, callback=_list, help="Show tables and presets."
)
@_shared
def experiment(
    tables: tuple[str, ...],
    corpus: Path,
    output: Path,
    preset: str | None,
    seeds: int,
    as_json: bool,
    changes: dict[str, str],
    device: str,
    threads: int | None,
    encoding: str | None,
    **sources: Any,
) -> None:
    """Run tables of the CGNN and bi-attention papers on CORPUS, a folder with train, dev and perhaps test.

    After an interruption, the same command keeps the finished runs.
    """
    prepare(threads)
    from discparse.training.implicit.data import Sources
    from discparse.training.implicit.experiment import Experiment

    runs = Experiment(corpus, output, Sources(**sources), device, encoding)
    for table in tables:
        result = runs.fill(table, preset, changes, seeds)
        click.echo(msgspec.json.encode(result) if as_json else result.markdown())


@click.command()
@click.argument("arg1")
@click.argument("arg2")
@click.option("-o", "--output", required=True, type=options.PATH, help="A .png, .svg or .pdf file.")
@click.option("--implicit", default="biattention", show_default=True, help="biattention or a folder.")
@options.model
def attention(arg1: str, arg2: str, output: Path, implicit: str, model: str) -> None:
    """Draw bi-attention's maps between the texts ARG1 and ARG2, layer by layer."""
    from discparse.training.implicit.attention import draw_attention

    draw_attention(discparse.load(model, implicit=implicit), arg1, arg2, output)
