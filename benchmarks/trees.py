"""CPU time for each tree of `train(texts, "mc")`, against J48 on the same resamples."""

import time
from itertools import accumulate
from pathlib import Path

import numpy as np

from benchmarks.samples import japanese_texts, with_simulated_ballots
from benchmarks.tables import header, row
from benchmarks.weka_j48 import run_j48
from summarizer import C45Classifier, Text, dov, feature_table, read_corpus, train
from summarizer.c45.forest import resamples, warm_up
from summarizer.c45.resample import make_scheme


def run(corpora: Path) -> None:
    names = ("bc3", "easc-wikipedia", "aspectnews")
    sources = {name: read_corpus(corpora / f"{name}.jsonl") for name in names}
    sources["ja-livedoor, simulated"] = with_simulated_ballots(japanese_texts(corpora, 60))
    warm_up()
    header("Corpus", "Rows", "Same trees", "J48, µs", "Ours, µs", "Ratio")
    for name, texts in sources.items():
        for rows in (400, 3000):
            enough = sum(total < rows for total in accumulate(map(len, texts))) + 1
            _compare(name, texts[:enough])


def _compare(name: str, texts: list[Text]) -> None:
    table = feature_table(texts)
    scheme = make_scheme(table.positions, dov(texts), 5)
    counts = np.array(list(resamples(scheme, len(table.y), draws=200, seed=0)))
    theirs = run_j48(table.X, table.y, counts, table.X, table.categorical).positive
    tree = C45Classifier(categorical=table.categorical)
    ours = [tree.fit(table.X, table.y, weights).predict_proba(table.X)[:, 1] for weights in counts]
    same = np.mean(np.abs(ours - theirs).max(axis=1) < 1e-9)
    timed = run_j48(table.X, table.y, counts, table.X[:1], table.categorical, warm_up_seconds=3)
    j48 = timed.cpu_seconds / len(counts)
    draws, start = 5000, time.process_time()
    train(texts, "mc", draws=draws)
    each = (time.process_time() - start) / draws
    row(name, len(table.y), f"{same:.1%}", round(j48 * 1e6), round(each * 1e6), f"{j48 / each:.1f}")
