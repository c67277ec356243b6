"""The library, each cell in a fresh process: seconds, and peak memory with the texts loaded.

A method trains on four fifths of the texts, taken as one genre, and scores the other fifth.
Both include finding the words. `bagged`, `bic` and `mc` make 1,000 draws, but 100 on 7,500 texts.
"""

import tempfile
from pathlib import Path

from benchmarks.measure import Cost, measure_python
from benchmarks.samples import LANGUAGES, SIZES, Files
from benchmarks.tables import header, row
from summarizer.methods import METHODS

READ = """
from benchmarks.samples import prose
from summarizer import Text, read_corpus, train
texts, (long,) = read_corpus("{corpus}"), read_corpus("{long}")
training, new = texts[len(texts) // 5 :], texts[: len(texts) // 5]
"""


def run(corpora: Path) -> None:
    for language in LANGUAGES:
        with tempfile.TemporaryDirectory() as folder:
            files = Files(corpora, language, Path(folder))
            header(language, *(f"{size:,} texts" for size in SIZES), "one of 5,000 sentences")
            split = [_split(files, size) for size in SIZES]
            row("splitting", *(texts for texts, _ in split), split[0][1])
            for method in METHODS:
                trained, scored, long = zip(*(_use(files, n, method) for n in SIZES), strict=True)
                if METHODS[method].needs_training:
                    row(f"`{method}`, training", *trained, "")
                row(f"`{method}`, scoring", *scored, long[0])
        print()


def _split(files: Files, size: int) -> list[Cost]:
    split = "[Text.from_prose(prose(text), language=text.language) for text in {}]"
    return _after_reading(files, size, *map(split.format, ["texts[:1]", "texts", "[long]"]))


def _use(files: Files, size: int, method: str) -> list[Cost]:
    return _after_reading(
        files,
        size,
        f"train(training[:2], '{method}', draws=1).score(training[0])",
        f"model = train(training, '{method}', draws={100 if size == max(SIZES) else 1000})",
        "model.score_all(new)",
        "model.score(long)",
    )


def _after_reading(files: Files, size: int, warm_up: str, *steps: str) -> list[Cost]:
    read = READ.format(corpus=files.corpus(size), long=files.long_corpus)
    return measure_python(read + warm_up, *steps)[1:]
