"""`discparse score`, `validate` and `evaluate`."""

import gc
import json
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import click

from discparse.cli import options
from discparse.cli.output import destination, harmless, refuse_overwriting, tell, warn
from discparse.conll_scorer import analysis, diagnostics, reports, validator
from discparse.conll_scorer.counts import guess_language
from discparse.conll_scorer.exact import score_exact
from discparse.conll_scorer.offsets import by_characters
from discparse.conll_scorer.partial import CUTOFF, score_partial
from discparse.conll_scorer.sense_only import paired_by_id
from discparse.document import Annotation
from discparse.errors import InputError
from discparse.formats.conll import read_relations
from discparse.formats.corpus import corpus_file
from discparse.formats.files import write_bytes
from discparse.resources.senses import INVENTORIES

_Sides = tuple[Sequence[Annotation], Sequence[Annotation]]


def _read_system(path: Path, gold: Sequence[Annotation]) -> list[Annotation]:
    system = read_relations(path)
    wanted, given = {r.doc_id for r in gold}, {r.doc_id for r in system}
    if gold and system and not wanted & given:
        raise InputError(
            f"{path}: shares no DocID with gold (it has {min(given)!r}, gold has {min(wanted)!r}); "
            "parse the same documents, under the same file names"
        )
    return system


def _note(report: reports.Report, kind: str) -> list[str]:
    notes = [f"{kind}, {note}" for note in reports.quirk_notes(report)]
    for note in notes:
        tell(f"Note: {note}")
    return notes


@click.command()
@click.argument("gold", type=options.PATH)
@click.argument("system", type=options.PATH)
@click.option("--partial", "partly", is_flag=True, help="Print the partial scores instead.")
@click.option(
    "--cutoff", type=click.FloatRange(0, 1, min_open=True), help="Least overlap for --partial.  [default: 0.7]"
)
@click.option("--offsets", is_flag=True, help="Compare characters, for files whose tokens differ.")
@click.option("--sense-only", is_flag=True, help="Score the sense-only task: IDs must agree, and types come from gold.")
@click.option(
    "--json", "as_json", is_flag=True, help="Print exact and partial scores, and all else asked for, as JSON."
)
@click.option("--intervals", is_flag=True, help="Add 95% bootstrap intervals over documents.")
@click.option("--against", type=options.PATH, help="Add a paired test against this other system.")
@click.option("--confusion", is_flag=True, help="Add the confusion matrix of the senses.")
@click.option("--errors", is_flag=True, help="Add the F1 that each stage loses, with examples.")
@click.option("--examples", type=click.IntRange(0), default=3, show_default=True, help="Examples of each error.")
@click.option(
    "--samples", type=click.IntRange(1), default=10_000, show_default=True, help="Resamples of the documents."
)
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True, help="Seed of the resampling.")
@click.option("--html", type=options.PATH, help="Also write a page that shows the system's relations beside gold.")
def score(
    gold: Path,
    system: Path,
    partly: bool,
    cutoff: float | None,
    offsets: bool,
    sense_only: bool,
    as_json: bool,
    against: Path | None,
    html: Path | None,
    **asked: Any,
) -> None:
    """Score SYSTEM against GOLD as the CoNLL-2016 shared task does."""
    gc.disable()  # Relations hold no cycles, and searching them for any takes as long as the scoring.
    click.get_current_context().call_on_close(gc.enable)
    refuse_overwriting([html], filter(None, [gold, system, against]))
    partly, cutoff = partly or cutoff is not None, cutoff or CUTOFF
    wanted = read_relations(gold)

    def sides(path: Path, given: Sequence[Annotation], *, each: bool = False) -> _Sides:
        pair: _Sides = paired_by_id(wanted, given) if sense_only else (wanted, given)
        return (by_characters(pair[0], gold, each=each), by_characters(pair[1], path, each=each)) if offsets else pair

    given = _read_system(system, wanted)
    exact = reports.by_subset(score_exact, *sides(system, given))
    result: dict[str, Any] = {"exact": reports.as_json(exact), "partial": None}
    notes, shown = _note(exact, "exact") if as_json or not partly else [], exact
    try:
        if partly or as_json:
            shown = reports.by_subset(partial(score_partial, cutoff=cutoff), *sides(system, given, each=True))
            result["partial"] = reports.as_json(shown)
            notes += _note(shown, "partial")
    except InputError as error:
        if partly:
            raise
        warn(f"no partial scores: {error}")
    pairings = (
        list(analysis.pair_up(*sides(system, given, each=True)))
        if html or asked["confusion"] or asked["errors"]
        else []
    )
    other = score_exact(*sides(against, _read_system(against, wanted))) if against else None
    extras = diagnostics.diagnose(exact["all"], other, pairings, **asked)
    if html:
        from discparse.viewer.comparison import comparison_page

        with destination(html) as file:
            file.write(comparison_page(pairings, gold).encode())
    if as_json:
        settings = {"cutoff": cutoff, "offsets": offsets, "language": guess_language(wanted)}
        click.echo(json.dumps(result | extras | {"notes": notes, "settings": settings}))
    else:
        click.echo(
            reports.printed(shown, cutoff) + "".join(f"{harmless(x)}\n" for x in diagnostics.lines(extras)), nl=False
        )


def _refuse_invalid(path: Path, language: str) -> None:
    problems = validator.validate(path, language)
    for number, problem in problems.items():
        tell(f"{path}, line {number}: {problem}")
    if problems:
        raise InputError(f"{path}: refused for {len(problems)} of its lines")


@click.command()
@click.argument("words", metavar="[en|zh] FILE", nargs=-1, required=True)
@click.option("--language", type=click.Choice(list(INVENTORIES)), default="en", show_default=True)
def validate(words: tuple[str, ...], language: str) -> None:
    """Check that FILE is system output that the official tools accept. The exit status is 1 if it is not."""
    *named, file = words
    if named not in ([], *([name] for name in INVENTORIES)):
        raise click.UsageError("give one file, after en or zh if you like")
    _refuse_invalid(Path(file), named[0] if named else language)
    tell(f"{file}: valid")


@click.command()
@click.argument("data", type=options.PATH)
@click.argument("run", type=options.PATH)
@click.argument("result", type=options.PATH)
@click.option("--sense-only", is_flag=True, help="Evaluate the sense-only task.")
def evaluate(data: Path, run: Path, result: Path, sense_only: bool) -> None:
    """Score as TIRA does: RUN/output.json against DATA/relations.json, into RESULT/evaluation.prototext."""
    gold = read_relations(corpus_file(data, "relations.json"))
    _refuse_invalid(run / "output.json", guess_language(gold))
    system = _read_system(run / "output.json", gold)
    if sense_only:
        done = {"exact": reports.by_subset(score_exact, *paired_by_id(gold, system))}
    else:
        done = {
            "exact": reports.by_subset(score_exact, gold, system),
            "partial": reports.by_subset(score_partial, gold, system),
        }
    write_bytes(result / "evaluation.prototext", "".join(map(reports.prototext, done.values())).encode())
    for kind, report in done.items():
        _note(report, kind)
        click.echo(reports.printed(report, CUTOFF), nl=False)
