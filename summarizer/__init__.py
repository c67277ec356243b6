"""Extractive summarizers that learn from readers' votes.

Names load on first use, so a program that only reads corpora never imports numba or scikit-learn.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from summarizer.c45.estimator import C45Classifier as C45Classifier
    from summarizer.corpus.jsonl import write_corpus as write_corpus
    from summarizer.corpus.reading import read_corpus as read_corpus
    from summarizer.corpus.text import CorpusError as CorpusError
    from summarizer.corpus.text import Text as Text
    from summarizer.corpus.text import by_genre as by_genre
    from summarizer.evaluation.experiment import evaluate as evaluate
    from summarizer.evaluation.formats import format_results as format_results
    from summarizer.features import feature_table as feature_table
    from summarizer.methods import train as train
    from summarizer.methods.base import NothingToLearnError as NothingToLearnError
    from summarizer.resampler import DirichletResampler as DirichletResampler
    from summarizer.summary import select as select
    from summarizer.votes import dov as dov

__version__ = "0.1.0"

_MODULES = {
    "C45Classifier": "c45.estimator",
    "CorpusError": "corpus.text",
    "DirichletResampler": "resampler",
    "NothingToLearnError": "methods.base",
    "Text": "corpus.text",
    "by_genre": "corpus.text",
    "dov": "votes",
    "evaluate": "evaluation.experiment",
    "feature_table": "features",
    "format_results": "evaluation.formats",
    "read_corpus": "corpus.reading",
    "select": "summary",
    "train": "methods",
    "write_corpus": "corpus.jsonl",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
