"""The `summarize` command's work. It needs no Django unless it learns from a study or a corpus."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import summarizer
from annotator.errors import RefusalError
from annotator.management import arguments
from summarizer import NothingFitsError, Size, Text, by_genre, one_line
from summarizer.formats import MAX_FILE_BYTES, ReadOptions, Source, read_sources, sources_at
from summarizer.language import base_language
from summarizer.methods import METHODS, UNTRAINED, Scores, default_method, method_options

HELP = "Print a summary of each text. With nothing to learn from, `pretrained` picks it."

Options = dict[str, Any]
Printer = Callable[[str], object]  # of one line


def add_arguments(parser: ArgumentParser) -> None:
    add, number = parser.add_argument, {"type": arguments.whole_number(1), "metavar": "N"}
    add("files", nargs="*", metavar="FILE", help="as for import; default: standard input")
    size: Any = parser.add_mutually_exclusive_group()
    size.add_argument("--rate", type=arguments.rate, help="share of the sentences (20%%)")
    size.add_argument("--count", **number, help="number of sentences")
    size.add_argument("--words", **number, help="at most this many words")
    size.add_argument("--characters", **number, help="at most this many characters")
    size.add_argument("--cutoff", type=float, help="every sentence that scores at least this")
    add("--language", help="a code such as en or ja; default: detected")
    add("--encoding", help="such as cp932 or gb18030; default: detected")
    add("--text-column", metavar="NAME", help="in a table")
    add("--json", action="store_true", help="print every sentence with its score")
    add("--model", type=Path, metavar="FILE", help="use a model that `train` saved")
    add_model_arguments(parser)


def add_model_arguments(parser: ArgumentParser) -> None:
    """Add what `summarize` shares with `train`."""
    add = parser.add_argument
    arguments.add_source(parser, required=False)
    add("--method", type=arguments.method, help=", ".join(METHODS))
    add("--lambda", dest="lam", type=arguments.confidence, help="for mc: a number or auto (5)")
    arguments.add_training(parser)
    arguments.add_method_options(parser)


def choose_method(options: Options, training: list[Text], note: Printer) -> tuple[str, Options]:
    """Return the method that was named or that suits the training texts, and its settings."""
    own = arguments.method_options_in(options) | ({"lam": options["lam"]} if options["lam"] else {})
    method = options["method"] or default_method(training)
    if not options["method"] and method == UNTRAINED:
        # No share of voters reaches 1, so such a cutoff is on Luhn's scale.
        if (own and own.keys() <= method_options("luhn")) or (options.get("cutoff") or 0) >= 1:
            method = "luhn"
        if training:
            note(f"Note: with no votes or abstracts to learn from, using {method}.")
    if METHODS[method].needs_training and not training:
        raise RefusalError(f"The method {method} learns from texts; give --study or --corpus.")
    if unknown := own.keys() - method_options(method):
        groups = arguments.METHOD_OPTIONS.values()
        flags = {key: flag for group in groups for flag, key, *_ in group} | {"lam": "--lambda"}
        typed = sorted(flags[key] for key in unknown)
        raise RefusalError(f"The method {method} has no option {', '.join(typed)}.")
    return method, own | {key: options[key] for key in ("seed", "draws", "min_votes")}


def run(options: Options, training: list[Text], write: Printer, note: Printer) -> None:
    size = Size(**{field.name: options[field.name] for field in fields(Size)})
    chosen, score = _scorer(options, training, note)
    reading = ReadOptions(**{n: options[n] for n in ("language", "encoding", "text_column")})
    texts = [text for name in options["files"] or ["-"] for text in _read(name, reading)]
    reports, unfit = [], []
    known = {base_language(text.language) for text in training if text.ballots or text.abstract}
    is_automatic = not options["method"] and METHODS[chosen].needs_training and bool(known)
    foreign = [is_automatic and base_language(text.language) not in known for text in texts]
    scored = iter(score([text for text, other in zip(texts, foreign, strict=True) if not other]))
    for text, is_foreign in zip(texts, foreign, strict=True):
        name, sentences, method = one_line(text.id), text.sentences, chosen
        if is_foreign:
            method = UNTRAINED
            note(f"{name}: nothing to learn from in its language ({text.language}).")
        scores = (summarizer.train([], method).score(text) if is_foreign else next(scored)).tolist()
        try:
            picked = size.select(scores, sentences, text.language)
        except NothingFitsError as error:  # the other texts still get their summaries
            picked = []
            unfit.append(f"{name}: {error}")
        if not picked and size.cutoff is not None:
            note(f"{name}: too general; no sentence reaches the cutoff.")
        elif picked and len(scores) > 1 and min(scores) == max(scores):
            note(f"{name}: all sentences score the same, so this is the lead.")
        described = {"id": text.id, "method": method, "language": text.language}
        reports.append(described | {"sentences": sentences, "scores": scores, "summary": picked})
        lines = [one_line(sentences[position]) for position in picked]
        if not options["json"]:
            for line in [f"==> {name} <==", *lines, ""] if len(texts) > 1 else lines:
                write(line)
    if options["json"]:
        write(json.dumps(reports, ensure_ascii=False))
    elif len(unfit) < len(texts):
        note(f"Method: {', '.join(dict.fromkeys(str(r['method']) for r in reports))}.")
    if unfit:
        raise RefusalError("\n".join(unfit))


def _scorer(
    options: Options, training: list[Text], note: Printer
) -> tuple[str, Callable[[list[Text]], list[Scores]]]:
    """Return the method's name, and a function that scores texts by it."""
    if options["model"]:
        others = ("study", "corpus", "genre", "method", "lam", "draws", "min_votes", "seed")
        if any(options[name] for name in others) or arguments.method_options_in(options):
            raise RefusalError("--model is already trained; leave out the options of training.")
        model = summarizer.load_model(options["model"])
        return model.method, model.score_all
    method, settings = choose_method(options, training, note)
    if not METHODS[method].needs_training:
        return method, summarizer.train([], method, **settings).score_all
    return method, lambda texts: _train_and_score(texts, training, method, settings, note)


def _train_and_score(
    texts: list[Text], training: list[Text], method: str, settings: Options, note: Printer
) -> list[Scores]:
    """Train on a text's own genre if the source has it, and otherwise on the whole source."""
    # These take longer to load than a summary without training takes in all.
    from annotator.management.progress import progress
    from summarizer.evaluation import Scorer

    genres, scores = by_genre(training), {}
    for name, members in by_genre(texts).items():
        if name not in genres and len(genres) > 1:
            note("Note: learning from all genres; --genre chooses one.")
        with progress("Summarizing"):
            found = Scorer(genres.get(name, training), method, **settings).score_all(members)
        scores[name] = iter(found)
    return [next(scores[text.genre]) for text in texts]


def _read(name: str, options: ReadOptions) -> list[Text]:
    if name != "-":
        return read_sources(sources_at(name), options)
    piped = sys.stdin.buffer.read(MAX_FILE_BYTES)
    if len(piped) < 1000:
        summarizer.require_prose(piped.decode(errors="replace"))
    return read_sources([Source("", piped)], options)
