import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from benchmarks.weka_j48 import WEKA_JAR, run_j48
from summarizer import C45Classifier, dov, feature_table
from summarizer.c45.forest import resamples
from summarizer.c45.layout import LEAF
from summarizer.c45.resample import make_scheme
from tests.summarizer.c45.tables import RECORDED, random_table

needs_weka = pytest.mark.skipif(
    not (shutil.which("javac") and Path(WEKA_JAR).exists()), reason="needs a JDK and Weka"
)


def agreement(X, y, categorical, counts, queries, positive, leaves):
    """For each resample, whether our tree has J48's leaves and all of J48's predictions."""
    for weights, expected, leaf_count in zip(counts, positive, leaves, strict=True):
        model = C45Classifier(categorical=categorical).fit(X, y, sample_weight=weights)
        (tree,) = model.forest_
        same = np.allclose(model.predict_proba(queries)[:, 1], expected, rtol=0, atol=1e-8)
        yield same and np.sum(tree["feature"] == LEAF) == leaf_count


def agreement_with_weka(X, y, categorical, counts, queries):
    run = run_j48(X, y, counts, queries, categorical)
    return list(agreement(X, y, categorical, counts, queries, run.positive, run.leaves))


@pytest.mark.parametrize("line", range(13))
def test_trees_equal_the_recorded_ones(line):
    table = json.loads(RECORDED.read_text().splitlines()[line])
    assert all(agreement(queries=table["X"], **table))


@needs_weka
@pytest.mark.parametrize("name", ["bc3", "easc-wikipedia", "aspectnews"])
def test_trees_equal_j48s_on_resamples_of_real_votes(corpus, name):
    texts = corpus(name)
    table = feature_table(texts[::2])
    scheme = make_scheme(table.positions, dov(texts[::2]), 5)
    counts = np.array(list(resamples(scheme, len(table.y), draws=100, seed=1)))
    unseen = np.vstack([table.features.rows(text) for text in texts[1::2]])
    unseen = unseen[unseen[:, -1] <= table.X[:, -1].max()]  # Weka fails on an unknown category
    same = agreement_with_weka(table.X, table.y, table.categorical, counts, unseen)
    assert np.mean(same) >= 0.99


@needs_weka
@pytest.mark.slow
def test_trees_equal_j48s_on_awkward_tables():
    tables = [random_table(seed, resamples=40) for seed in range(100, 130)]
    with ThreadPoolExecutor(2) as pool:
        same = list(pool.map(lambda table: agreement_with_weka(*table), tables))
    assert np.mean(same) >= 0.99
