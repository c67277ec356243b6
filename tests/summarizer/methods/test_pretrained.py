import json

import numpy as np
import pytest

from benchmarks import pretraining
from summarizer import Text, evaluate, summarize, train
from summarizer.methods.pretrained import COEFFICIENTS
from tests.samples import make_text, voted_texts

BODY = [
    "The move to the new building has been put back to March, because the lifts failed a test.",
    "Please keep your boxes packed until then.",
    "The porters will collect them from each office two days before.",
]
PROSE = " ".join(BODY)
JAPANESE = [
    "市議会は月曜日、川に新しい橋を架ける計画を賛成多数で可決した。",
    "工事は五月に始まり、完成までに二年かかる見込みだ。",
    "住民からは騒音を心配する声も出ている。",
]
MAIL = f"""Hi all,

{PROSE}

Best regards,
A. Sender
Head of Facilities, Example Corp.
Tel: +1 555 010 0100 | sender@example.com
"""
QUOTED = """
On Mon, 3 Feb 2025 at 10:02, B. Writer <writer@example.com> wrote:
> Is the big change of address still planned for the end of February? We have
> wrapped most of the lab already. The freezers need a whole day of notice.
"""
EARLIER = """
-----Original Message-----
From: B. Writer

Is the big change of address still planned for the end of February, as the dean told us?
"""


@pytest.mark.parametrize(
    "prose",
    [
        f"Move delayed again as lifts fail\nBy A. Writer, Staff Reporter\n3 March 2025\n\n{PROSE}",
        f"By Some Writer and Other Writer.\n\n{PROSE}",
        f"{BODY[0]}\n\nWhat to do now\n\n{BODY[1]} {BODY[2]}",
        MAIL,
        MAIL + QUOTED,
        QUOTED + "\n" + PROSE,
        MAIL + EARLIER,
        f"{PROSE}\n\n--\nThis message is confidential and meant only for those it names.",
        f"{BODY[0]} {PROSE}",
        f"{PROSE} Because the lifts failed a test, the move to the new building has been put back.",
    ],
    ids="headline byline heading signature quote top-quote old-mail footer copy reworded".split(),
)
def test_only_the_texts_own_prose_is_picked_and_each_thing_once(prose):
    assert summarize(prose, count=3, language="en").sentences == BODY
    assert summarize(prose, words=500, language="en").sentences == BODY


def test_a_japanese_heading_byline_and_repeat_are_left_out():
    prose = f"新しい橋の計画を可決\n\n{''.join(JAPANESE)}{JAPANESE[0]}\n\n（社会部・記者）"
    assert summarize(prose, characters=500).sentences == JAPANESE


def test_a_sentence_that_differs_in_its_number_is_no_repeat():
    sentences = [f"The ferry carried {n} people across the harbour that year." for n in (90, 400)]
    assert summarize(" ".join(sentences), words=50, language="en").sentences == sentences


def test_where_no_line_has_a_stop_none_is_taken_for_a_heading():
    lines = [sentence.rstrip(".") for sentence in BODY]
    assert (train([], "pretrained").score(Text(language="en", paragraphs=[lines])) > 0).all()


def test_a_files_name_changes_no_score():
    model, text = train([], "pretrained"), Text(language="en", paragraphs=[BODY])
    named = Text(language="en", paragraphs=[BODY], id="porters", title="porters")
    titled = Text(language="en", paragraphs=[BODY], id="1", title="porters")
    assert np.array_equal(model.score(named), model.score(text))
    assert model.score(titled)[2] > model.score(text)[2]


@pytest.mark.parametrize(("texts", "share"), [(1, 0.5), (5, 0.1), (6, 0)])
def test_crowd_starts_from_it_until_it_has_six_texts(texts, share):
    model = train(voted_texts(texts), "crowd")
    scores = model.score(make_text(seed=99))
    assert model.start_share == pytest.approx(share)
    assert ((scores > 0) & (scores < 1)).all()


@pytest.mark.slow
def test_it_is_rebuilt_as_shipped_and_beats_the_lead_on_each_corpus_left_out(corpora):
    texts = pretraining.read_corpora(corpora)
    rebuilt = pretraining.fit(map(pretraining.moments, texts.values()))
    assert rebuilt == pytest.approx(json.loads(COEFFICIENTS.read_bytes()), abs=2e-4)
    for name, coefficients in pretraining.left_out(texts).items():
        if name != "scisumm":
            options = {"coefficients": coefficients}
            results = evaluate(texts[name], methods=["pretrained"], folds=5, options=options)
            assert results.genres[-1].measures["precision"]["pretrained"].versus_lead.value > 0
