"""Nomoto's Dirichlet resampling as a scikit-learn meta-estimator."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import MetaEstimatorMixin, clone
from sklearn.dummy import DummyClassifier
from sklearn.utils import check_random_state

from summarizer.c45.estimator import C45Classifier, TwoClassEstimator
from summarizer.c45.forest import Forest, resample_counts, train_forest
from summarizer.c45.layout import Floats, Integers
from summarizer.c45.resample import Scheme, draw_seeds, make_scheme
from summarizer.errors import InputError
from summarizer.runtime.threads import in_threads


class DirichletResampler(MetaEstimatorMixin, TwoClassEstimator):  # type: ignore[misc]
    """Averages a classifier's probabilities over resamples drawn with θ ~ Dirichlet(λ votes).

    `estimator` is any classifier with `predict_proba`. With C45Classifier, the default, the whole
    loop runs in the compiled kernel. `lam` is λ; infinity fixes θ at its mean.
    """

    forest_: Forest | None
    estimators_: list[Any]

    def __init__(
        self,
        estimator: Any = None,
        *,
        lam: float = 5.0,
        draws: int = 1000,
        random_state: Any = None,
        threads: int | None = None,
    ) -> None:
        self.estimator = estimator
        self.lam = lam
        self.draws = draws
        self.random_state = random_state
        self.threads = threads

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        positions: ArrayLike | None = None,
        votes: ArrayLike | None = None,
    ) -> Self:
        """Train on resamples of the rows.

        `positions` holds each row's position, and `votes` the DOV: each position's votes. Without
        positions each row has its own, and without votes each position has one.
        """
        rows, labels = self._read_training_data(X, y)
        scheme = self._scheme(len(labels), positions, votes)
        seed = self.random_state
        if not isinstance(seed, int | np.integer):
            seed = check_random_state(seed).randint(2**31)
        estimator = C45Classifier() if self.estimator is None else self.estimator
        self.forest_, self.estimators_ = None, []
        if type(estimator) is C45Classifier:
            options = {"draws": self.draws, "seed": seed, "threads": self.threads}
            self.forest_ = train_forest(rows, labels, estimator.categorical, scheme, **options)
        elif hasattr(estimator, "predict_proba"):
            self.estimators_ = in_threads(
                lambda draw_seed: _fit_draw(estimator, rows, labels, scheme, draw_seed),
                draw_seeds(seed, self.draws).tolist(),
                self.threads,
                "draws",
            )
        else:
            raise InputError(f"{estimator!r} gives no probabilities: it has no predict_proba.")
        return self

    def _scheme(self, rows: int, positions: ArrayLike | None, votes: ArrayLike | None) -> Scheme:
        groups = np.arange(rows) if positions is None else np.asarray(positions)
        if groups.shape != (rows,) or np.any((groups < 0) | (groups != np.floor(groups))):
            raise InputError("positions must hold a whole number from 0 up for each row.")
        weights = np.ones(int(groups.max()) + 1) if votes is None else np.asarray(votes, float)
        if weights.ndim != 1 or len(weights) <= groups.max():
            raise InputError("votes must hold a count for each position.")
        if not np.all(np.isfinite(weights) & (weights >= 0)):
            raise InputError("votes must be finite and not negative.")
        return make_scheme(groups, weights, self.lam)

    def _positive(self, X: Floats) -> Floats:
        if self.forest_ is not None:
            return self.forest_.predict(X, self.threads)
        total = np.zeros(len(X))
        for estimator in self.estimators_:
            total += estimator.predict_proba(X)[:, estimator.classes_ == 1].sum(axis=1)
        return total / len(self.estimators_)


def _fit_draw(estimator: Any, X: Floats, y: Integers, scheme: Scheme, seed: int) -> Any:
    drawn = np.repeat(np.arange(len(y)), resample_counts(scheme, len(y), seed))
    if np.ptp(y[drawn]) == 0:  # many classifiers refuse a single class
        return DummyClassifier().fit(X[drawn], y[drawn])
    copy = clone(estimator)
    seeded = {name: int(seed) for name in copy.get_params() if name.endswith("random_state")}
    return copy.set_params(**seeded).fit(X[drawn], y[drawn])
