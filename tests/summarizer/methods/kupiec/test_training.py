from dataclasses import replace

import pytest

from summarizer import NothingToLearnError, Text, select
from summarizer.methods import kupiec
from tests.samples import make_text, voted_texts

ANIMALS = ["otter", "heron", "badger", "lynx", "stork", "hare", "mole", "crane"]


def cued(number, phrase, language="en"):
    """A text in which the sentence that opens with `phrase` is voted for, and is the abstract."""
    sentences = make_text(8, seed=number).sentences
    sentences[number] = f"{phrase} {ANIMALS[number]} {sentences[number].lower()}"
    ballots = {"a": [number]}
    return Text(
        language=language, paragraphs=[sentences], ballots=ballots, abstract=sentences[number]
    )


@pytest.mark.parametrize("source", ["votes", "abstracts"])
@pytest.mark.parametrize(
    ("language", "phrase", "options"),
    [
        ("en", "We propose", {}),
        ("ja", "本稿では", {}),
        ("sw", "Kwa ufupi", {"cue_phrases": ["kwa ufupi"]}),
        ("sw", "Kwa ufupi", {"learn_cues": 1}),
    ],
)
def test_it_learns_to_pick_the_cued_sentence(source, language, phrase, options):
    texts = [cued(number, phrase, language) for number in range(8)]
    unseen = texts.pop(5)
    scores = kupiec.train(texts, source=source, **options).score(unseen)
    assert select(scores, count=1) == [5]
    assert ((scores > 0) & (scores < 1)).all()


def test_a_learnt_phrase_must_mark_positives_in_three_texts():
    texts = [cued(number, "Kwa ufupi", "sw") for number in range(3)]
    assert kupiec.train(texts, learn_cues=5).cues.learnt == (("kwa", "ufupi"),)
    assert kupiec.train(texts[:2], learn_cues=5).cues.learnt == ()


def test_the_builtin_phrases_can_be_left_out():
    texts = [cued(number, "We propose") for number in range(8)]
    with_them, without = (kupiec.train(texts, builtin_cues=flag) for flag in (True, False))
    assert with_them.score(texts[5])[5] > without.score(texts[5])[5]


def test_abstracts_are_used_only_where_there_are_no_votes():
    text = cued(1, "So")
    assert kupiec.train([text]).source == "votes"
    assert kupiec.train([replace(text, ballots={})]).source == "abstracts"


def test_a_text_whose_abstract_matches_nothing_gives_no_labels():
    texts = [cued(1, "So"), make_text(40, abstract="Quantum foam sparkles.")]
    assert kupiec.train(texts, source="abstracts").classifier.prior == 1 / 8


@pytest.mark.parametrize(
    ("source", "fields"),
    [
        ("votes", {"abstract": make_text().sentences[0]}),
        ("abstracts", {"ballots": {"a": [0]}}),
        ("auto", {"abstract": "Quantum foam sparkles."}),
    ],
)
def test_an_empty_source_is_nothing_to_learn(source, fields):
    with pytest.raises(NothingToLearnError):
        kupiec.train([make_text(**fields)], source=source)


def test_min_votes_decides_what_is_positive():
    assert not kupiec.train(voted_texts(voters=7)).ranks_nothing
    assert kupiec.train(voted_texts(voters=7), min_votes=8).ranks_nothing


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("source", "titles"),
        ("min_votes", 0),
        ("cue_phrases", "in short"),
        ("cue_phrases", [""]),
        ("builtin_cues", "no"),
        ("learn_cues", -1),
        ("learn_cues", True),
    ],
)
def test_a_bad_option_is_named(option, value):
    with pytest.raises(ValueError, match=option):
        kupiec.train(voted_texts(), **{option: value})
