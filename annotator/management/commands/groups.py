import json
from dataclasses import asdict
from typing import Any

from django.core.management.base import CommandParser

from annotator.management import arguments, base
from annotator.models.attributes import comparable
from annotator.models.groups import FEWEST_VOTERS
from annotator.studies.lookup import study_named
from summarizer import GROUP, by_genre
from summarizer.evaluation import Scorer, compare_groups, groups_table

FORMATS = ("table", "csv", "markdown", "latex", "json")


class Command(base.AnalysisCommand):
    help = "Compare the DOV, agreement and precision between groups of annotators."

    def add_arguments(self, parser: CommandParser) -> None:
        arguments.add_source(parser)
        add = parser.add_argument
        add("--by", default=GROUP, metavar="NAME", help="an attribute, in place of the group")
        add(
            "--methods",
            **arguments.several(arguments.method),
            help="whose precision to compare besides the lead's; each is cross-fitted",
        )
        add("--view", choices=["relative", "position"], default="relative", help="of the DOV")
        add("--permutations", type=arguments.whole_number(19, 99_999), default=1999, metavar="N")
        add("--seed", type=arguments.whole_number(0, 2**32 - 1), default=0, metavar="N")
        add("--format", type=str.lower, choices=FORMATS, default="table", help="of the output")
        add("--json", dest="format", action="store_const", const="json", help="--format json")

    def handle(self, *, by: str, methods: list[str], format: str, **options: Any) -> None:
        texts = [text for text in self.source_texts(options) if text.ballots]
        if options["study"] and (study := study_named(options["study"])).asks_consent:
            self.note(f"Note: a group is left out unless {FEWEST_VOTERS} of its voters agreed.")
            texts = comparable(study, texts)
        systems = {
            method: {
                text.id: scores
                for genre in by_genre(texts).values()
                for text, scores in zip(genre, Scorer(genre, method).score_all(genre), strict=True)
            }
            for method in methods
        }
        settings = {name: options[name] for name in ("view", "permutations", "seed")}
        tests = compare_groups(texts, by, systems=systems, **settings)
        if format == "json":
            result = {"by": by, **settings, "tests": list(map(asdict, tests))}
            self.stdout.write(json.dumps(result, ensure_ascii=False))
        else:
            table = groups_table(tests, by)
            self.stdout.write(getattr(table, "terminal" if format == "table" else format)())
