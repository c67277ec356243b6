"""Extractive summarizers that learn from readers' votes.

Names load on first use, so a program that only reads corpora never imports numba or scikit-learn.
"""

from typing import TYPE_CHECKING

from summarizer.runtime.exports import lazy_exports

__version__ = "0.1.0"

if TYPE_CHECKING:
    from summarizer.c45.estimator import C45Classifier as C45Classifier
    from summarizer.checkpoints import at_checkpoints as at_checkpoints
    from summarizer.checkpoints import checkpoint as checkpoint
    from summarizer.checkpoints import counted as counted
    from summarizer.checkpoints import watching as watching
    from summarizer.corpus.jsonl import write_corpus as write_corpus
    from summarizer.corpus.reading import read_corpus as read_corpus
    from summarizer.corpus.text import CorpusError as CorpusError
    from summarizer.corpus.text import Text as Text
    from summarizer.corpus.text import by_genre as by_genre
    from summarizer.corpus.text import fold_genre as fold_genre
    from summarizer.corpus.text import unify_genres as unify_genres
    from summarizer.errors import InputError as InputError
    from summarizer.errors import NothingToLearnError as NothingToLearnError
    from summarizer.evaluation.experiment import evaluate as evaluate
    from summarizer.evaluation.formats import format_results as format_results
    from summarizer.features import feature_table as feature_table
    from summarizer.messages import translate_with as translate_with
    from summarizer.methods.nomoto.resampler import DirichletResampler as DirichletResampler
    from summarizer.methods.registry import train as train
    from summarizer.summary import DEFAULT_RATE as DEFAULT_RATE
    from summarizer.summary import Rate as Rate
    from summarizer.summary import rank as rank
    from summarizer.summary import select as select
    from summarizer.summary import summary_length as summary_length
    from summarizer.tables import Table as Table
    from summarizer.tables import as_csv as as_csv
    from summarizer.tables import one_line as one_line
    from summarizer.votes import dov as dov
else:
    __getattr__, __dir__, __all__ = lazy_exports(__file__)
