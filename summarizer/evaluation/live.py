"""Cross-fitting for live rankings, whose training costs little however large a genre is.

A live method's module has `train_folds(texts, folds, *, seed)`. It returns a model for each fold,
made without that fold's texts, or None where the others teach nothing.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from summarizer.errors import NothingToLearnError
from summarizer.language.fingerprints import digest
from summarizer.language.words import analyze
from summarizer.methods.base import FOLDS, Prediction
from summarizer.methods.registry import LIVE_SENTENCES, method_module
from summarizer.text import Text


def predict_live(
    texts: Sequence[Text], folds: Sequence[int], method: str, *, seed: int = 0
) -> Iterator[tuple[int, Prediction | None]]:
    """Yield each text's index and prediction, fold by fold. `folds` has each text's fold."""
    sample = training_sample(texts, folds)
    models = method_module(method).train_folds(
        [texts[index] for index in sample], [folds[index] for index in sample], seed=seed
    )
    is_large = sum(map(len, texts)) > LIVE_SENTENCES
    for fold, model in enumerate(models):
        held_out = [index for index, own in enumerate(folds) if own == fold]
        try:
            found = model.predict([texts[i] for i in held_out]) if model and held_out else None
        except NothingToLearnError:
            found = None
        if is_large:  # the features are cached by now, and the analyses take far more memory
            analyze.cache_clear()
        yield from zip(held_out, found or [None] * len(held_out), strict=True)


def training_sample(texts: Sequence[Text], folds: Sequence[int]) -> list[int]:
    """Return the indices of the voted texts, or of as many as fill each fold's share of the limit.

    They are drawn by a hash of their ids, so the sample hardly changes as more texts get votes.
    """
    voted = [index for index, text in enumerate(texts) if text.ballots and len(text)]
    sample, sentences = [], Counter[int]()
    for index in sorted(voted, key=lambda index: digest(texts[index].id)):
        if sentences[folds[index]] < LIVE_SENTENCES / FOLDS:
            sentences[folds[index]] += len(texts[index])
            sample.append(index)
    return sorted(sample)
