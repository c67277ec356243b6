"""The paper's experiment through `evaluate`: 75 texts in 3 genres, leave one out, its draws."""

import tempfile
from pathlib import Path

from benchmarks.measure import measure_sumvote
from benchmarks.samples import japanese_texts, with_simulated_ballots
from benchmarks.tables import header, row
from summarizer import write_corpus
from summarizer.text import by_genre


def run(corpora: Path, size: str = "75") -> None:
    count = int(size) // 3
    genres = by_genre(japanese_texts(corpora, max(count, 100))).values()
    texts = [t for own in genres for t in sorted(own, key=lambda t: abs(len(t) - 20))[:count]]
    length = sum(map(len, texts)) / len(texts)
    print(f"Simulated ballots on {len(texts)} texts of {length:.1f} sentences.\n")
    header("Methods", "Seconds", "CPU seconds", "Peak MB")
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "texts.jsonl")
        write_corpus(with_simulated_ballots(texts), corpus)
        command = ["evaluate", "--corpus", corpus]
        row("the paper's", *map(round, measure_sumvote(*command, "--methods", "bse,bic,mc")))
        row("all, the default", *map(round, measure_sumvote(*command)))
