from typing import Any

from django.core.management.base import CommandParser

from annotator.errors import RefusalError
from annotator.management import arguments, base
from annotator.management.progress import progress
from summarizer import by_genre, one_line, train
from summarizer.methods import METHODS
from summarizer.votes import voted


class Command(base.AnalysisCommand):
    help = (
        "Print each genre's C4.5 tree. A branch shows its positive sentences / all its sentences."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        arguments.add_source(parser)
        parser.add_argument(
            "--draw",
            type=arguments.whole_number(0, 999_999),
            metavar="N",
            help="print this draw's tree, counting from 0, instead of the plain one",
        )
        resampling = [name for name, method in METHODS.items() if method.has_trees and method.draws]
        parser.add_argument("--method", choices=resampling, help="of the draw (mc)")
        parser.add_argument("--lambda", dest="lam", type=arguments.confidence, help="for mc (5)")
        arguments.add_training(parser)

    def handle(self, *, draw: int | None, lam: float | str | None, **options: Any) -> None:
        method = options["method"] or ("bse" if draw is None and lam is None else "mc")
        if lam and not METHODS[method].has_lambda:
            raise RefusalError(f"The method {method} has no lambda.")
        draw = draw or 0
        settings = {"draws": 1, "seed": options["seed"], "min_votes": options["min_votes"]}
        settings |= {"lam": lam} if lam else {}
        genres = by_genre(voted(self.source_texts(options)))
        if not genres:
            raise RefusalError("No text has ballots, so there is no tree.")
        for genre, texts in genres.items():
            with progress("Growing"):
                model = train(texts, method, **settings)
                tree = model.tree(draw, beyond_draws=True)
            which = f"draw {draw} of {method}" if METHODS[method].draws else "the plain tree"
            chosen = f", lambda={model.lam:.3g}" if METHODS[method].has_lambda else ""
            self.stdout.write(f"{one_line(genre)}: {which}{chosen}\n\n{tree}\n\n")
