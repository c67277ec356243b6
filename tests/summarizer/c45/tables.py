"""Awkward random tables. `python -m tests.summarizer.c45.tables` records J48's answers to some."""

import json
from pathlib import Path

import numpy as np

from benchmarks.weka_j48 import run_j48

RECORDED = Path(__file__).with_name("j48_answers.jsonl")


def random_table(seed, *, resamples, most_rows=250):
    """Return X, y, the categorical columns, resample counts and rows to predict."""
    rng = np.random.default_rng(seed)
    rows = int(rng.integers(5, most_rows))
    kinds = {
        "smooth": lambda: rng.normal(size=rows).round(3),
        "ties": lambda: rng.integers(0, 5, rows),
        "near ties": lambda: rng.integers(0, 9, rows) + rng.integers(0, 3, rows) * 7e-6,
        "constant": lambda: np.ones(rows),
        "few categories": lambda: rng.integers(0, 3, rows),
        "rare categories": lambda: rng.geometric(0.45, rows) - 1,
        "many categories": lambda: rng.integers(0, rows // 3 + 2, rows),
    }
    chosen = rng.choice(list(kinds), rng.integers(1, 7))
    X = np.column_stack([kinds[kind]() for kind in chosen]).astype(float)
    categorical = [column for column, kind in enumerate(chosen) if "categories" in kind]
    signal = np.sin(X * rng.uniform(0.5, 3, X.shape[1])).sum(axis=1) + rng.normal(0, 0.5, rows)
    y = (signal > np.quantile(signal, rng.uniform(0.3, 0.85))).astype(int)
    if seed % 10 == 9:
        y[:] = seed % 20 == 9  # one class
    counts = rng.multinomial(rows, rng.dirichlet(np.full(rows, 2.0)), resamples)
    shuffled = rng.permuted(X, axis=0)
    return X, y, categorical, counts, np.vstack([X, shuffled])


def record():
    with RECORDED.open("w") as file:
        for seed in range(13):
            X, y, categorical, counts, _ = random_table(seed, resamples=4, most_rows=90)
            answers = run_j48(X, y, counts, X, categorical)
            table = {"X": X, "y": y, "counts": counts, "positive": answers.positive.round(9)}
            lists = {key: value.tolist() for key, value in table.items()}
            line = {**lists, "categorical": categorical, "leaves": answers.leaves.tolist()}
            print(json.dumps(line, separators=(",", ":")), file=file)


if __name__ == "__main__":
    record()
