from dataclasses import fields
from typing import Any

from django.core.management.base import CommandParser

from annotator.management import arguments, base
from annotator.management.arguments import several, whole_number
from annotator.management.progress import progress
from summarizer.evaluation import CURVES, FORMATS, LEAVE_ONE_OUT, Settings, evaluate, format_results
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
        add("--min-sentences", type=whole_number(1), metavar="N", help="skip shorter texts (5)")
        add("--curves", action="store_true", help="add both learning curves")
        add("--train-texts", **counts, help="add a learning curve at these numbers of texts")
        add("--train-ballots", **counts, help="or of ballots on each training text")
        add(
            "--format", type=str.lower, choices=list(FORMATS), default="table", help="of the output"
        )
        add("--json", dest="format", action="store_const", const="json", help="--format json")
        arguments.add_training(parser)
        arguments.add_method_options(parser)

    def handle(self, **options: Any) -> None:
        texts = self.source_texts(options)
        settings = {
            name: options[name]
            for name in (field.name for field in fields(Settings))
            if options.get(name) not in (None, ())
        }
        settings["options"] = arguments.method_options_in(options)
        if options["curves"]:
            settings = CURVES | settings
        if options["folds"] == LEAVE_ONE_OUT and len(texts) > MANY_TEXTS:
            self.stderr.write(
                f"Note: leaving one out trains each method up to {len(texts):,} times. "
                "--folds 5 is much quicker, as is --draws 1000.",
                str,
            )
        with progress("Models") as count:
            results = evaluate(texts, progress=count, **settings)
        self.stdout.write(format_results(results, options["format"]))
