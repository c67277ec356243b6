from io import BytesIO
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.errors import RefusalError
from annotator.management import base, summarizing
from annotator.management.progress import progress
from summarizer import by_genre, train
from summarizer.methods import METHODS


class Command(base.AnalysisCommand):
    help = "Save a model for `summarize --model`: crowd on votes, kupiec on abstracts."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "-o", "--output", type=Path, required=True, metavar="FILE", help="where to save it"
        )
        summarizing.add_model_arguments(parser)

    def handle(self, *, output: Path, **options: Any) -> None:
        texts, corpus = self.source_texts(options), options["corpus"]
        if not (options["study"] or corpus or options["method"]):
            raise RefusalError("Give --study or --corpus to learn from.")
        if corpus and output.exists() and output.samefile(corpus):
            raise RefusalError(f"{output} is the corpus; save the model under another name.")
        method, settings = summarizing.choose_method(options, texts, self.note)
        if len(by_genre(texts)) > 1 and METHODS[method].needs_training:
            self.note("Note: learning from all genres; --genre chooses one.")
        with progress("Training"):
            model = train(texts, method, **settings)
        if model.ranks_nothing:
            self.note("Note: this model scores all sentences the same, so it gives the lead.")
        model.save(saved := BytesIO())
        self.write_to(output, [saved.getvalue()])
        self.note(f"Saved a model of {method} to {output}.")
