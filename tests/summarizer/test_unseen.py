from dataclasses import replace

import numpy as np

from summarizer import Text, train
from summarizer.unseen import score_unseen
from tests.samples import make_text, voted_texts


def test_a_copy_of_a_training_text_is_scored_without_its_votes():
    texts, new = voted_texts(6, voters=2), make_text(seed=99)
    copy = Text.from_prose("\n\n".join(map(" ".join, texts[0].paragraphs)), language="en")
    for_copy, for_new = score_unseen([copy, new], texts, "mc", draws=30)
    assert np.array_equal(for_copy, train(texts[1:], draws=30).score(replace(texts[0], ballots={})))
    assert np.array_equal(for_new, train(texts, draws=30).score(new))


def test_every_training_text_is_scored_without_its_own_votes():
    texts = voted_texts(12, voters=2)
    changed = [*texts[:-1], replace(texts[-1], ballots={"a": [5, 6, 7, 8]})]
    before, after = (score_unseen(texts, source, "mc", draws=30) for source in (texts, changed))
    assert np.array_equal(before[-1], after[-1])
    assert not np.array_equal(before[0], after[0])
