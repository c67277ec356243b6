"""Each method on real votes and abstracts: 5 folds within each genre, default options.

`pretrained` is fitted anew for each corpus, on the others. sumy's best is chosen among five of
its summarizers by the very figure that is shown.
"""

import json
import subprocess
from pathlib import Path

import numpy as np

from benchmarks.luhn import install_sumy
from benchmarks.measure import ROOT
from benchmarks.pretraining import left_out, read_corpora
from benchmarks.tables import header, row
from summarizer import Text, evaluate
from summarizer.evaluation import predict_live
from summarizer.evaluation.results import Row
from summarizer.methods import Scores, live_methods

VOTED = ("bc3", "easc-wikipedia", "aspectnews")
FEWEST_SENTENCES = 5  # of a text that `evaluate` takes
COUNT = 5  # sentences of a paper


def run(corpora: Path) -> None:
    texts = read_corpora(corpora)
    options = {name: {"coefficients": found} for name, found in left_out(texts).items()}
    columns = {}
    for name in VOTED:
        live = {f"{method} live": live_scores(texts[name], method) for method in live_methods()}
        whole = evaluate(
            texts[name], folds=5, lambdas=[5, "auto"], options=options[name], systems=live
        )
        curve = evaluate(texts[name], folds=5, methods=["crowd"], train_texts=[12])
        on_12 = curve.genres[-1].curves["texts"]["crowd"][12]
        columns[name] = whole.genres[-1].measures["precision"] | {"crowd, on 12 texts": on_12}
    _table("Precision", columns)
    row("sumy's best", *(best_of_sumy(texts[name], "precision") for name in VOTED))
    print()
    papers = evaluate(texts["scisumm"], folds=5, counts=[COUNT], options=options["scisumm"])
    shown, measures = ("ROUGE-1", "ROUGE-2", "ROUGE-L", "reproduced"), papers.genres[-1].measures
    _table(f"scisumm, {COUNT} sentences", {name: measures[name] for name in shown})
    print(f"\nsumy's best ROUGE-2: {best_of_sumy(texts['scisumm'], 'ROUGE-2')}")


def live_scores(corpus: list[Text], method: str) -> dict[str, Scores]:
    """Score the texts as a site's live rankings would, on the folds that `evaluate` makes."""
    scores = {}
    for genre in {text.genre for text in corpus}:
        texts = [text for text in corpus if text.genre == genre and len(text) >= FEWEST_SENTENCES]
        for at, found in predict_live(texts, [n % 5 for n in range(len(texts))], method):
            scores[texts[at].id] = found.scores if found else np.zeros(len(texts[at]))
    return scores


def best_of_sumy(corpus: list[Text], measure: str) -> str:
    texts = [text for text in corpus if len(text) >= FEWEST_SENTENCES]
    answer = subprocess.check_output(
        [install_sumy("sumy-numpy", "numpy"), "-m", "benchmarks.sumy_methods"],
        input=json.dumps([{"sentences": t.sentences, "language": t.language} for t in texts]),
        cwd=ROOT,
        text=True,
    )
    ids = [text.id for text in texts]
    systems = {f"sumy {n}": dict(zip(ids, s, strict=True)) for n, s in json.loads(answer).items()}
    counts = [] if measure == "precision" else [COUNT]
    results = evaluate(texts, methods=["lead"], folds=5, counts=counts, systems=systems)
    rows = results.genres[-1].measures[measure]
    best, name = max((rows[name].mean.value, name.removeprefix("sumy ")) for name in systems)
    return f"{best:.3f} ({name})"


def _table(title: str, columns: dict[str, dict[str, Row]]) -> None:
    header(title, *columns)
    for label in next(iter(columns.values())):
        row(label, *(_cell(rows[label]) for rows in columns.values()))


def _cell(result: Row) -> str:
    gain = result.versus_lead
    return f"{result.mean.value:.3f}" + (
        f" ({gain.low:+.3f}, {gain.high:+.3f})" if gain.value else ""
    )
