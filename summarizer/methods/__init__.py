"""The summarizers. `registry` lists them, and `base` has the Model that they share."""

from typing import TYPE_CHECKING

from summarizer.runtime.exports import lazy_exports

if TYPE_CHECKING:
    from summarizer.c45.forest import warm_up as warm_up
    from summarizer.features import sentence_features as sentence_features
    from summarizer.methods.base import Model as Model
    from summarizer.methods.base import Posterior as Posterior
    from summarizer.methods.base import Prediction as Prediction
    from summarizer.methods.base import Scores as Scores
    from summarizer.methods.matching import Kind as Kind
    from summarizer.methods.matching import match_abstract as match_abstract
    from summarizer.methods.registry import METHODS as METHODS
    from summarizer.methods.registry import Method as Method
    from summarizer.methods.registry import check_method as check_method
    from summarizer.methods.registry import default_method as default_method
    from summarizer.methods.registry import live_methods as live_methods
    from summarizer.methods.registry import method_options as method_options
    from summarizer.methods.registry import train as train
    from summarizer.tree import Tree as Tree
else:
    __getattr__, __dir__, __all__ = lazy_exports(__file__)
