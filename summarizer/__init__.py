"""Extractive summarizers that learn from readers' votes.

Names load on first use, so a program that only reads corpora never imports numba or scikit-learn.
"""
# mypy: implicit-reexport
# ruff: noqa: F401

from typing import TYPE_CHECKING

from summarizer.runtime.exports import lazy_exports

__version__ = "0.2.0"

if TYPE_CHECKING:
    from summarizer.c45.estimator import C45Classifier
    from summarizer.errors import InputError, NothingToLearnError
    from summarizer.evaluation.experiment import evaluate
    from summarizer.evaluation.formats import format_results
    from summarizer.formats.jsonl import write_corpus
    from summarizer.formats.reading import read_corpus
    from summarizer.messages import number_of, translate_with
    from summarizer.methods.model_file import ModelFileError
    from summarizer.methods.nomoto.features import feature_table
    from summarizer.methods.nomoto.resampler import DirichletResampler
    from summarizer.methods.registry import train
    from summarizer.methods.saving import load_model
    from summarizer.runtime.checkpoints import at_checkpoints, checkpoint, counted, watching
    from summarizer.summarizing import Summary, require_prose, summarize
    from summarizer.summary import (
        DEFAULT_RATE,
        NothingFitsError,
        Rate,
        Size,
        count_words,
        rank,
        select,
        summary_length,
    )
    from summarizer.tables import Table, as_csv, for_spreadsheet, one_line
    from summarizer.text import (
        GROUP,
        OPTIONAL_KEYS,
        CorpusError,
        Text,
        by_genre,
        fold_genre,
        unify_genres,
    )
    from summarizer.votes.counts import dov
else:
    __getattr__, __dir__, __all__ = lazy_exports(__file__)
