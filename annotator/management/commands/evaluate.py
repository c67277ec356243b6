from argparse import ArgumentTypeError
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.errors import RefusalError
from annotator.management import arguments, base
from annotator.management.arguments import several, whole_number
from annotator.management.progress import progress
from summarizer import Text, evaluation, one_line, read_corpus
from summarizer.evaluation import CURVES, FORMATS, KINDS, LEAVE_ONE_OUT, MEASURE_OPTIONS, Settings
from summarizer.formats import CHOICES, ReadOptions, read_system, sources_at
from summarizer.methods import METHODS

MANY_TEXTS = 100  # the time to leave one out grows with their square


class Command(base.AnalysisCommand):
    help = "Compare the methods by cross-validation within each genre, as Nomoto's paper does."

    def add_arguments(self, parser: CommandParser) -> None:
        arguments.add_source(parser)
        add, counts = parser.add_argument, {**several(whole_number(1)), "metavar": "N"}
        add("--methods", **several(arguments.method), help=f"default: {', '.join(METHODS)}")
        add(
            "--lambda",
            dest="lambdas",
            **several(arguments.confidence),
            metavar="L",
            help="run mc with each: a number, or auto to choose it from the training texts (5)",
        )
        add(
            "--folds",
            type=lambda value: int(value) if value.isdecimal() else value,
            default=LEAVE_ONE_OUT,
            help="loo to leave one text out (default), a number, or a field of the texts",
        )
        size = parser.add_mutually_exclusive_group()
        size.add_argument("--rates", **several(arguments.rate), help="default: 5%% to 30%%")
        size.add_argument("--counts", **counts, help="summary lengths in sentences")
        size.add_argument("--words", **counts, help="or the most words")
        size.add_argument("--characters", **counts, help="or the most characters")
        add("--min-sentences", type=whole_number(1), metavar="N", help="skip shorter texts (5)")
        add("--curves", action="store_true", help="add both learning curves")
        add("--train-texts", **counts, help="add a learning curve at these numbers of texts")
        add("--train-ballots", **counts, help="or of ballots on each training text")
        add(
            "--transfer",
            dest="corpora",
            nargs="*",
            type=Path,
            metavar="FILE",
            help="also train on each genre and test on the others; with files, on each corpus",
        )
        _add_systems(parser)
        _add_output(parser)
        arguments.add_training(parser)
        arguments.add_method_options(parser)

    def handle(self, **options: Any) -> None:
        texts = self.source_texts(options)
        if options["corpora"]:
            texts = _as_genres(options["study"] or options["corpus"], texts, options["corpora"])
        settings = {
            name: options[name]
            for name in (field.name for field in fields(Settings))
            if options.get(name) not in (None, ())
        }
        settings["options"] = arguments.method_options_in(options)
        settings["transfer"] = options["corpora"] is not None
        if options["curves"]:
            settings = CURVES | settings
        systems = self._read_systems(texts, options)
        if options["folds"] == LEAVE_ONE_OUT and len(texts) > MANY_TEXTS:
            self.stderr.write(
                f"Note: leaving one out trains each method up to {len(texts):,} times. "
                "--folds 5 is much quicker, as is --draws 1000.",
                str,
            )
        with progress("Models") as count:
            results = evaluation.evaluate(texts, systems=systems, progress=count, **settings)
        held = {"main", "all", *(table.kind for table in evaluation.all_tables(results).values())}
        if absent := [kind for kind in options["tables"] if kind not in held]:
            self.stderr.write(f"Note: this experiment has no table of {', '.join(absent)}.", str)
        kinds = [kind for kind in options["tables"] if kind in held]
        kinds = kinds or ["all" if options["format"] == "csv" else "main"]
        self.stdout.write(evaluation.format_results(results, options["format"], tables=kinds))
        if options["format"] == "table" and not options["tables"] and self.stdout.isatty():
            self.stderr.write("--tables precision gives each size, and --tables all the rest.", str)

    def _read_systems(
        self, texts: list[Text], options: dict[str, Any]
    ) -> dict[str, dict[str, list[float]]]:
        systems = {}
        reading = ReadOptions(
            first_position=options["first_position"], encoding=options["encoding"]
        )
        for name, path in options["system"]:
            if evaluation.check_system_name(name) in systems:
                raise RefusalError(f'Two systems are named "{name}".')
            if path.is_dir():
                raise RefusalError(f"{path} is a folder; a system is one file.")
            chosen = dict(choice.rpartition("=")[::2] for choice in options["score_column"])
            read = read_system(
                next(sources_at(path)), texts, reading, chosen.get(name, chosen.get(""))
            )
            self.stderr.write(one_line(f"{name}: {' '.join(read.notes)}"), str)
            systems[name] = read.scores
        return systems


def _add_systems(parser: CommandParser) -> None:
    add = parser.add_argument_group("outside systems").add_argument
    each: dict[str, Any] = {"action": "append", "default": []}
    add("--system", **each, type=_system, metavar="NAME=FILE", help="scores or picks; repeatable")
    add("--score-column", **each, metavar="[NAME=]HEADER", help="where a file has several")
    add("--first-position", choices=CHOICES["first_position"], help="a first sentence's number")
    add("--encoding", help="of the systems' files (default: detected)")


def _add_output(parser: CommandParser) -> None:
    add = parser.add_argument_group("tests and output").add_argument
    add("--against", metavar="ROW", help="test each row against this one, such as human (lead)")
    add("--compare", nargs=2, action="append", metavar="ROW", help="test two more; repeatable")
    add("--all-pairs", action="store_true", help="test every two rows")
    add("--stem", action="store_true", help="stem for ROUGE, in English as rouge-score does")
    add(
        "--measures",
        **several(str.lower),
        metavar="NAME",
        help=f"of the main table (precision, utility): {', '.join(MEASURE_OPTIONS)}",
    )
    add("--tables", **several(_kind), metavar="NAME", help=f"to write (main): {', '.join(KINDS)}")
    add("--format", type=str.lower, choices=list(FORMATS), default="table", help="of the output")
    add("--json", dest="format", action="store_const", const="json", help="--format json")


def _kind(value: str) -> str:
    if value.lower() not in KINDS:
        raise ArgumentTypeError(f"there is no table {value!r}; choose from {', '.join(KINDS)}")
    return value.lower()


def _system(value: str) -> tuple[str, Path]:
    name, _equals, path = value.partition("=")
    if not path:
        raise ArgumentTypeError("must be NAME=FILE, such as mine=scores.csv")
    return name.strip(), Path(path).expanduser()  # a shell leaves a tilde after = alone


def _as_genres(source: str | Path, texts: list[Text], others: list[Path]) -> list[Text]:
    """Make each corpus one genre, named after its study or file."""
    names = [place.stem if isinstance(place, Path) else place for place in (source, *others)]
    if len(set(names)) < len(names):
        raise RefusalError(f"The corpora need different names, not {', '.join(names)}.")
    corpora = zip(names, [texts, *map(read_corpus, others)], strict=True)
    return [replace(text, genre=name) for name, corpus in corpora for text in corpus]
