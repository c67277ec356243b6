"""Cross-fitting, and the experiments that compare methods by it."""

from typing import TYPE_CHECKING

from summarizer.runtime.exports import lazy_exports

if TYPE_CHECKING:
    from summarizer.evaluation.crossfit import CrossFit as CrossFit
    from summarizer.evaluation.crossfit import Scorer as Scorer
    from summarizer.evaluation.experiment import Experiment as Experiment
    from summarizer.evaluation.experiment import evaluate as evaluate
    from summarizer.evaluation.experiment import example_trees as example_trees
    from summarizer.evaluation.formats import FORMATS as FORMATS
    from summarizer.evaluation.formats import format_results as format_results
    from summarizer.evaluation.formats import provenance as provenance
    from summarizer.evaluation.measures import PRECISION as PRECISION
    from summarizer.evaluation.measures import vote_coverage as vote_coverage
    from summarizer.evaluation.plan import estimate_seconds as estimate_seconds
    from summarizer.evaluation.results import Results as Results
    from summarizer.evaluation.settings import CURVES as CURVES
    from summarizer.evaluation.settings import LEAVE_ONE_OUT as LEAVE_ONE_OUT
    from summarizer.evaluation.settings import Settings as Settings
    from summarizer.evaluation.settings import read_lambda as read_lambda
    from summarizer.evaluation.tables import corpus_table as corpus_table
    from summarizer.evaluation.tables import genre_name as genre_name
    from summarizer.evaluation.tables import genre_tables as genre_tables
    from summarizer.evaluation.tables import legend as legend
else:
    __getattr__, __dir__, __all__ = lazy_exports(__file__)
