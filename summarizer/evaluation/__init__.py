"""Cross-fitting, and the experiments that compare methods by it."""
# mypy: implicit-reexport
# ruff: noqa: F401

from typing import TYPE_CHECKING

from summarizer.runtime.exports import lazy_exports

if TYPE_CHECKING:
    from summarizer.evaluation.crossfit import CrossFit, Scorer
    from summarizer.evaluation.experiment import Experiment, evaluate, example_trees
    from summarizer.evaluation.formats import FORMATS, format_results
    from summarizer.evaluation.groups import attribute_names, compare_groups, groups_table, split_by
    from summarizer.evaluation.live import predict_live, training_sample
    from summarizer.evaluation.measures import MEASURE_OPTIONS, PRECISION, vote_coverage
    from summarizer.evaluation.plan import estimate_seconds
    from summarizer.evaluation.results import Results
    from summarizer.evaluation.settings import (
        CURVES,
        HUMAN,
        LEAD,
        LEAVE_ONE_OUT,
        REFERENCE,
        Settings,
        read_lambda,
        show_lambda,
    )
    from summarizer.evaluation.systems import check_system, check_system_name, stored_scores
    from summarizer.evaluation.tables import (
        KINDS,
        agreement_cells,
        all_tables,
        corpus_table,
        genre_tables,
        legend,
        made_by,
        transfer_tables,
    )
else:
    __getattr__, __dir__, __all__ = lazy_exports(__file__)
