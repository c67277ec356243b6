"""The library, in fresh processes: seconds (CPU seconds), and the peak memory so far.

A method trains on four fifths of the texts, taken as one genre, and scores the other fifth.
Both include finding the words. `bagged`, `bic` and `mc` make 1,000 draws, but 100 past 750 texts.
"""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.measure import Cost, measure_python
from benchmarks.samples import Files
from benchmarks.tables import by_language_and_size
from summarizer.methods import METHODS

START = """
from benchmarks.samples import prose
from summarizer import Text, evaluate, load_model, read_corpus, summarize, train
from summarizer.evaluation import compare_groups
from summarizer.formats import read_system, sources_at
texts, (long,) = read_corpus("{0.corpus}"), read_corpus("{0.long_corpus}")
training, new = texts[len(texts) // 5 :], texts[: len(texts) // 5]
saved, (system,) = "{0.model}", sources_at("{0.system}")
"""
STEPS = {
    "Splitting": "[Text.from_prose(prose(text), language=text.language) for text in texts]",
    "Splitting 5,000 sentences": "Text.from_prose(prose(long), language=long.language)",
    "`summarize`, a tenth of the texts": "[summarize(prose(t), words=100) for t in texts[::10]]",
    "Reading a system": "scores = read_system(system, texts).scores",
    "`evaluate`, that system": "evaluate(texts, methods=['lead'], systems={'new': scores})",
    "`compare_groups`": "compare_groups(texts)",
}


def run(corpora: Path, *chosen: str) -> None:
    by_language_and_size(partial(_measure, corpora), chosen)


def _measure(corpora: Path, language: str, size: int) -> Iterator[tuple[str, Cost]]:
    with tempfile.TemporaryDirectory() as folder:
        start = START.format(Files(corpora, language, size, Path(folder)))
        yield from _costs(f"{start}summarize(prose(texts[1]))", STEPS)
        for name, method in METHODS.items():
            training = f"model = train(training, '{name}', draws={100 if size > 750 else 1000})"
            steps = {
                "training": training,
                "scoring": "model.score_all(new)",
                "scoring 5,000 sentences": "model.score(long)",
                "saving and loading": "model.save(saved); load_model(saved)",
            }
            warm_up = f"train(training[:2], '{name}', draws=1).score(training[0])"
            for step, cost in _costs(start + warm_up, steps):
                if method.needs_training or step.startswith("scoring"):
                    yield f"`{name}`, {step}", cost


def _costs(start: str, steps: dict[str, str]) -> Iterator[tuple[str, Cost]]:
    return zip(steps, measure_python(start, *steps.values())[1:], strict=True)
