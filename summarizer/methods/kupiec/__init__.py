"""Kupiec, Pedersen and Chen's naive Bayes (A Trainable Document Summarizer, SIGIR 1995).

Five discrete features give each sentence its probability of being in the summary. The paper learns
from abstracts; learning from votes is ours.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from summarizer.errors import InputError, NothingToLearnError
from summarizer.messages import _
from summarizer.methods.base import Model, Scores, require_votes
from summarizer.methods.kupiec.bayes import NaiveBayes
from summarizer.methods.kupiec.cues import Cues, learn_phrases
from summarizer.methods.kupiec.features import SIZES, feature_rows
from summarizer.methods.matching import match_abstract
from summarizer.methods.options import check_count, check_flag, check_phrases
from summarizer.methods.state import State
from summarizer.runtime.checkpoints import counted
from summarizer.text import Text
from summarizer.votes.counts import has_votes, labels

SOURCES = ("auto", "votes", "abstracts")

Labelled = tuple[list[Text], list[NDArray[np.int64]]]


@dataclass(frozen=True)
class Kupiec(Model):
    source: str  # what it learnt from: "votes" or "abstracts"
    cues: Cues
    classifier: NaiveBayes

    def _score(self, text: Text) -> Scores:
        return self.classifier.probabilities(feature_rows(text, self.cues))

    @property
    def ranks_nothing(self) -> bool:
        return all(np.allclose(ratios, 1) for ratios in self.classifier.likelihood_ratios)

    def state(self) -> State:
        return State(
            source=self.source,
            given_cues=list(self.cues.given),
            builtin_cues=self.cues.builtin,
            learnt_cues=["\t".join(phrase) for phrase in self.cues.learnt],
            **self.classifier.state(),
        )


def restore(state: State) -> Kupiec:
    check_phrases("given_cues", given := state.strings("given_cues"))
    learnt = tuple(tuple(phrase.split("\t")) for phrase in state.strings("learnt_cues"))
    cues = Cues(given, bool(state["builtin_cues"]), learnt)
    return Kupiec(str(state["source"]), cues, NaiveBayes.restore(state, SIZES.values()))


def train(
    texts: Sequence[Text],
    *,
    source: str = "auto",
    min_votes: int | None = None,
    cue_phrases: Sequence[str] = (),
    builtin_cues: bool = True,
    learn_cues: int = 0,
) -> Kupiec:
    """Train on votes or on abstracts.

    source: "votes", "abstracts", or "auto" for the votes if any text has some.
    min_votes: the votes that make a sentence positive, in place of the scaled threshold.
    cue_phrases: further phrases to look for in sentences and headings.
    builtin_cues: whether to use the English and Japanese lists.
    learn_cues: the most phrases to learn from the training texts.
    """
    if source not in SOURCES:
        raise InputError(f"source must be one of {', '.join(SOURCES)}, not {source!r}.")
    if min_votes is not None:
        check_count("min_votes", min_votes, 1)
    check_phrases("cue_phrases", cue_phrases)
    check_flag("builtin_cues", builtin_cues)
    check_count("learn_cues", learn_cues, 0)
    if source == "auto":
        source = _available_source(texts)
    training, marks = _from_votes(texts, min_votes) if source == "votes" else _from_abstracts(texts)
    learnt = learn_phrases(training, marks, learn_cues) if learn_cues else ()
    cues = Cues(tuple(cue_phrases), builtin_cues, learnt)
    each = counted(training, "features", len(training))
    rows = np.concatenate([feature_rows(text, cues) for text in each])
    return Kupiec(source, cues, NaiveBayes(rows, np.concatenate(marks), SIZES.values()))


def _available_source(texts: Sequence[Text]) -> str:
    if has_votes(texts):
        return "votes"
    if any(text.abstract for text in texts):
        return "abstracts"
    raise NothingToLearnError(_("None of the training texts has votes or an abstract."))


def _from_votes(texts: Sequence[Text], min_votes: int | None) -> Labelled:
    training = require_votes(texts)
    return training, [labels(text, min_votes) for text in training]


def _from_abstracts(texts: Sequence[Text]) -> Labelled:
    """Mark direct matches and the parts of joins. A text with neither has no labels at all."""
    training, marks = [], []
    for text in counted(texts, "matches", len(texts)):
        matched = [
            p for match in match_abstract(text) if match.is_complete for p in match.positions
        ]
        if matched:
            training.append(text)
            marks.append(np.isin(np.arange(len(text)), matched).astype(np.int64))
    if not training:
        raise NothingToLearnError(
            _("None of the training texts has an abstract with a sentence that matches its own.")
        )
    return training, marks
