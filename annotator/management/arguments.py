"""Arguments of the commands that run summarizers."""

from argparse import Action, ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

from summarizer import InputError, evaluation
from summarizer.formats import AmbiguousError
from summarizer.methods import check_method


def whole_number(low: int, high: int = 10**9) -> Callable[[str], int]:
    def parse(value: str) -> int:
        if not (value.isdecimal() and low <= int(value) <= high):
            raise ArgumentTypeError(f"must be a whole number from {low:,} to {high:,}")
        return int(value)

    return parse


def rate(value: str) -> float:
    try:
        share = Fraction(str(float(value.removesuffix("%")))) / (100 if "%" in value else 1)
    except ValueError:
        share = Fraction(0)
    if not 0 < share <= 1:
        raise ArgumentTypeError(f"{value!r} is not a rate; write a tenth as 0.1 or 10%")
    return float(share)


def confidence(value: str) -> float | str:
    try:
        return evaluation.read_lambda(value)
    except InputError:
        raise ArgumentTypeError('must be "auto" or a number from 0.001 to 1e9') from None


def method(value: str) -> str:
    try:
        return check_method(value.lower())
    except InputError as error:
        raise ArgumentTypeError(str(error)) from None


def several(parse: Callable[[str], Any]) -> dict[str, Any]:
    """Describe an option whose values are separated by spaces or by commas."""

    def parse_all(value: str) -> list[Any]:
        return [parse(part.strip()) for part in value.split(",") if part.strip()]

    return {"type": parse_all, "nargs": "+", "action": Flatten, "default": ()}


class Flatten(Action):
    def __call__(self, parser: Any, namespace: Any, values: Any, option: Any = None) -> None:
        given = [value for part in values for value in part]
        setattr(namespace, self.dest, (*getattr(namespace, self.dest), *given))


def add_source(parser: ArgumentParser, *, required: bool = True) -> None:
    source = parser.add_mutually_exclusive_group(required=required)
    source.add_argument("--study", metavar="NAME", help="take the texts and votes from a study")
    source.add_argument("--corpus", type=Path, metavar="FILE", help="or from a corpus file")
    parser.add_argument("--genre", help="use only this genre")


def add_training(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=whole_number(0, 2**32 - 1), default=0, metavar="N")
    parser.add_argument(
        "--min-votes",
        type=whole_number(1),
        metavar="N",
        help="votes that make a sentence positive (default: 3 of 7, scaled to a text's ballots)",
    )


FLAG: dict[str, Any] = {"action": BooleanOptionalAction}
PHRASES: dict[str, Any] = {"action": "append", "metavar": "TEXT"}
COUNT: dict[str, Any] = {"type": whole_number(0), "metavar": "N"}
# The methods' own options: a flag, the keyword of `train`, its kind and its help.
METHOD_OPTIONS = {
    "luhn": [
        ("--gap", "gap", COUNT, "the most other words between two of a cluster (4)"),
        ("--significant-share", "significant_share", {"type": rate}, "of the stems (10%%)"),
        ("--min-count", "min_count", COUNT, "how often a significant stem must occur (2)"),
        ("--stop-word", "stop_words", PHRASES, "one more stop word; may be repeated"),
        ("--premium-word", "premium_words", PHRASES, "a word that weighs more; may be repeated"),
        ("--premium-weight", "premium_weight", {"type": float}, "how much more (2)"),
        ("--subdivide", "subdivide", FLAG, "take the best of each section or span first"),
        ("--span", "span", COUNT, "the sentences in a span (40)"),
    ],
    "kupiec": [
        ("--train-on", "source", {"choices": ["votes", "abstracts"]}, "default: votes, if any"),
        ("--cue-phrase", "cue_phrases", PHRASES, "one more cue phrase; may be repeated"),
        ("--builtin-cues", "builtin_cues", FLAG, "use the English and Japanese lists (yes)"),
        ("--learn-cues", "learn_cues", COUNT, "phrases to learn from the training texts (0)"),
    ],
}


def add_method_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--draws",
        type=whole_number(1, 1_000_000),
        metavar="N",
        help="trees to average (default: the paper's 20,000 for mc; 5,000 for bic and bagged)",
    )
    for name, options in METHOD_OPTIONS.items():
        group = parser.add_argument_group(f"options of {name}")
        for flag, keyword, kind, description in options:
            group.add_argument(flag, dest=keyword, help=description, **kind)


def method_options_in(arguments: dict[str, Any]) -> dict[str, Any]:
    keywords = [keyword for options in METHOD_OPTIONS.values() for _, keyword, _, _ in options]
    return {key: arguments[key] for key in keywords if arguments[key] is not None}


def explain(error: Exception) -> str:
    """Word an error for the command line, where a question is answered with a flag."""
    if not isinstance(error, AmbiguousError):
        return str(error)
    flag = f"--{error.option.replace('_', '-')}"
    return f"{error}\nUse {flag} with one of: {', '.join(error.choices)}"
