import json
import sys
from typing import Any

from django.core.management.base import CommandParser

from annotator.errors import RefusalError
from annotator.management import arguments, base
from annotator.management.progress import progress
from summarizer import DEFAULT_RATE, Text, by_genre, one_line, select
from summarizer.evaluation import Scorer
from summarizer.formats import MAX_FILE_BYTES, ReadOptions, Source, read_sources, sources_at
from summarizer.methods import METHODS, Scores, default_method, method_options


class Command(base.AnalysisCommand):
    help = "Print a summary of each text. Without a study or a corpus to learn from, it is Luhn's."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("files", nargs="*", metavar="FILE", help="as for import; default: standard input")
        arguments.add_source(parser, required=False)
        add("--method", type=arguments.method, help=", ".join(METHODS))
        size = parser.add_mutually_exclusive_group()
        size.add_argument("--rate", type=arguments.rate, help="share of the sentences (20%%)")
        size.add_argument("--count", type=arguments.whole_number(1), help="number of sentences")
        size.add_argument("--cutoff", type=float, help="every sentence that scores at least this")
        add("--language", help="a code such as en or ja; default: detected")
        add("--encoding", help="such as cp932 or gb18030; default: detected")
        add("--text-column", metavar="NAME", help="in a table")
        add("--json", action="store_true", help="print every sentence with its score")
        add("--lambda", dest="lam", type=arguments.confidence, help="for mc: a number or auto (5)")
        arguments.add_training(parser)
        arguments.add_method_options(parser)

    def handle(self, *, files: list[str], **options: Any) -> None:
        training = self.source_texts(options)
        method = options["method"] or default_method(training)
        needs_training = METHODS[method].needs_training
        if needs_training and not training:
            raise RefusalError(f"The method {method} learns from texts; give --study or --corpus.")
        if training and not options["method"] and not needs_training:
            self.stderr.write(
                f"Note: with no votes or abstracts to learn from, using {method}.", str
            )
        settings = _training_options(method, options)
        reading = ReadOptions(**{n: options[n] for n in ("language", "encoding", "text_column")})
        texts = [text for name in files or ["-"] for text in _read(name, reading)]
        size = {
            key: options[key] for key in ("rate", "count", "cutoff") if options[key] is not None
        }
        scores = self._score(texts, training, method, settings)
        reports = [
            {
                "id": text.id,
                "method": method,
                "language": text.language,
                "sentences": text.sentences,
                "scores": found.tolist(),
                "summary": select(found, **(size or {"rate": DEFAULT_RATE})),
            }
            for text, found in zip(texts, scores, strict=True)
        ]
        for report in reports:
            self._report(report, titled=len(reports) > 1, quiet=options["json"])
        if options["json"]:
            self.stdout.write(json.dumps(reports, ensure_ascii=False))

    def _score(
        self, texts: list[Text], training: list[Text], method: str, options: dict[str, Any]
    ) -> list[Scores]:
        """Train on a text's own genre if the source has it, and otherwise on the whole source."""
        genres, scores = by_genre(training), {}
        for name, members in by_genre(texts).items():
            if name not in genres and len(genres) > 1 and METHODS[method].needs_training:
                self.stderr.write("Note: learning from all genres; --genre chooses one.", str)
            with progress("Summarizing"):
                found = Scorer(genres.get(name, training), method, **options).score_all(members)
            scores[name] = iter(found)
        return [next(scores[text.genre]) for text in texts]

    def _report(self, report: dict[str, Any], *, titled: bool, quiet: bool) -> None:
        name, scores = one_line(report["id"]), report["scores"]
        if not report["summary"]:
            self.stderr.write(f"{name}: too general; no sentence reaches the cutoff.", str)
        elif len(scores) > 1 and min(scores) == max(scores):
            self.stderr.write(f"{name}: all sentences score the same, so this is the lead.", str)
        if not quiet:
            picked = [one_line(report["sentences"][position]) for position in report["summary"]]
            for line in [f"==> {name} <==", *picked, ""] if titled else picked:
                self.stdout.write(line)


def _read(name: str, options: ReadOptions) -> list[Text]:
    piped = [Source("", sys.stdin.buffer.read(MAX_FILE_BYTES))] if name == "-" else None
    return read_sources(piped or sources_at(name), options)


def _training_options(method: str, options: dict[str, Any]) -> dict[str, Any]:
    own = arguments.method_options_in(options) | ({"lam": options["lam"]} if options["lam"] else {})
    if unknown := own.keys() - method_options(method):
        groups = arguments.METHOD_OPTIONS.values()
        flags = {key: flag for group in groups for flag, key, *_ in group} | {"lam": "--lambda"}
        typed = sorted(flags[key] for key in unknown)
        raise RefusalError(f"The method {method} has no option {', '.join(typed)}.")
    return own | {key: options[key] for key in ("seed", "draws", "min_votes")}
