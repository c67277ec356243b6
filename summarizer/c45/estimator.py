"""C4.5 as a scikit-learn classifier."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import _check_sample_weight, check_is_fitted, validate_data

from summarizer.c45.forest import Forest, train_tree
from summarizer.c45.layout import Floats, Integers
from summarizer.errors import InputError


class TwoClassEstimator(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """What the estimators share: checking input, and turning one probability into an answer."""

    classes_: NDArray[Any]

    def _read_training_data(self, X: ArrayLike, y: ArrayLike) -> tuple[Floats, Integers]:
        rows, target = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(target)
        classes = np.unique(target)
        if len(classes) > 2:
            raise InputError(f"Only binary classification is supported; y has {len(classes)}.")
        if len(classes) == 1 and classes[0] in (0, 1):
            # A resample may hold one class, and its caller still expects a column for each.
            classes = np.array([0, 1], dtype=target.dtype)
        self.classes_ = classes
        return rows, np.searchsorted(classes, target)

    def _positive(self, X: Floats) -> Floats:
        raise NotImplementedError

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Return a column of probabilities for each class in `classes_`."""
        check_is_fitted(self)
        positive = self._positive(validate_data(self, X, dtype=np.float64, reset=False))
        return np.column_stack([1 - positive, positive][: len(self.classes_)])

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        likeliest = self.predict_proba(X).argmax(axis=1)
        return np.asarray(self.classes_[likeliest])

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


class C45Classifier(TwoClassEstimator):
    """Quinlan's C4.5 decision tree for two classes, as Weka's J48 builds it by default.

    `categorical` lists the columns that hold the codes 0..k-1; the others are numeric.
    """

    forest_: Forest

    def __init__(self, *, categorical: Sequence[int] = ()) -> None:
        self.categorical = categorical

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Build the tree. A sample weight is a whole number: how often its row was drawn."""
        rows, labels = self._read_training_data(X, y)
        weights = _check_sample_weight(sample_weight, rows, ensure_non_negative=True)
        if np.any(weights != np.floor(weights)):
            raise InputError("Sample weights must be whole numbers: how often each row counts.")
        if not weights.any():
            raise InputError("Sample weights must not all be zero.")
        self.forest_ = train_tree(rows, labels, self.categorical, weights)
        return self

    def _positive(self, X: Floats) -> Floats:
        return self.forest_.predict(X)
