"""Each method on real votes and abstracts: 5 folds within each genre, default options."""

from pathlib import Path

from benchmarks.tables import header, row
from summarizer import evaluate, read_corpus
from summarizer.evaluation.results import Row

VOTED = ("bc3", "easc-wikipedia", "aspectnews")


def run(corpora: Path) -> None:
    columns = {}
    for name in VOTED:
        texts = read_corpus(corpora / f"{name}.jsonl")
        whole = evaluate(texts, folds=5, lambdas=[5, "auto"]).genres[-1].measures["precision"]
        curve = evaluate(texts, folds=5, methods=["crowd"], train_texts=[12]).genres[-1].curves
        columns[name] = whole | {"crowd, on 12 texts": curve["texts"]["crowd"][12]}
    _table("Precision", columns)
    papers = evaluate(read_corpus(corpora / "scisumm.jsonl"), folds=5, counts=[5])
    _table("scisumm, 5 sentences", papers.genres[-1].measures)


def _table(title: str, columns: dict[str, dict[str, Row]]) -> None:
    header(title, *columns)
    for label in next(iter(columns.values())):
        row(label, *(_cell(rows[label]) for rows in columns.values()))
    print()


def _cell(result: Row) -> str:
    gain = result.versus_lead
    return f"{result.mean.value:.3f}" + (
        f" ({gain.low:+.3f}, {gain.high:+.3f})" if gain.value else ""
    )
