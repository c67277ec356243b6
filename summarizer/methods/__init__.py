"""The summarizers. `registry` lists them, and `base` has the Model that they share."""
# mypy: implicit-reexport
# ruff: noqa: F401

from typing import TYPE_CHECKING

from summarizer.runtime.exports import lazy_exports

if TYPE_CHECKING:
    from summarizer.c45.forest import warm_up
    from summarizer.c45.tree import Tree
    from summarizer.methods.base import Model, Prediction, Scores
    from summarizer.methods.matching import Kind, match_abstract
    from summarizer.methods.nomoto.features import sentence_features
    from summarizer.methods.posterior import Posterior, posterior_mean, update
    from summarizer.methods.registry import (
        LIVE_SENTENCES,
        METHODS,
        UNTRAINED,
        Method,
        check_method,
        default_method,
        live_methods,
        method_options,
        train,
    )
else:
    __getattr__, __dir__, __all__ = lazy_exports(__file__)
