import json
from collections import Counter
from typing import Any

from django.core.management.base import CommandParser

from annotator.errors import RefusalError
from annotator.management import arguments, base
from annotator.management.progress import progress
from summarizer import Table, counted, one_line
from summarizer.methods import Kind, match_abstract


class Command(base.AnalysisCommand):
    help = "Match each abstract's sentences to its text's, as Kupiec's training does."

    def add_arguments(self, parser: CommandParser) -> None:
        arguments.add_source(parser)
        output = parser.add_mutually_exclusive_group()
        output.add_argument("--counts", action="store_true", help="print only the totals")
        output.add_argument("--json", action="store_true")

    def handle(self, **options: Any) -> None:
        source = self.source_texts(options)
        with progress("Matching"):
            matched = [(t, match_abstract(t)) for t in counted(source, "texts", len(source))]
        counts = Counter(match.kind for _, matches in matched for match in matches)
        if not counts:
            raise RefusalError("No text has an abstract.")
        if options["json"]:
            texts = {text.id: [match._asdict() for match in matches] for text, matches in matched}
            totals = {kind: counts[kind] for kind in Kind}
            self.stdout.write(json.dumps({"counts": totals, "texts": texts}, ensure_ascii=False))
            return
        for text, matches in [] if options["counts"] else matched:
            sentences = text.sentences
            for match in matches:
                self.stdout.write(one_line(f"{text.id} {match.kind}: {match.sentence}"))
                for position in match.positions:
                    self.stdout.write(one_line(f"    [{position}] {sentences[position]}"))
        rows = [[kind, str(counts[kind]), f"{counts[kind] / counts.total():.1%}"] for kind in Kind]
        self.stdout.write(Table("Abstract sentences", ["match", "count", "share"], rows).terminal())
