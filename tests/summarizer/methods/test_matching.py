from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import Text
from summarizer.methods.matching import Kind, Match, match_abstract, reproduced
from tests.samples import make_text

BODY = {
    "en": [
        "The council opened a stone bridge.",
        "Rain fell all winter.",
        "Ferries lost half their passengers.",
        "Dogs chase cats.",
        "Cats chase dogs.",
        "So it is.",
    ],
    "ja": ["市は新しい橋を建設した。", "冬は雨が続いた。", "渡し船の乗客が半分に減った。"],
    "sw": ["Watoto wanasoma vitabu shuleni.", "Mvua ilinyesha usiku."],
}


@pytest.mark.parametrize(
    ("language", "abstract", "kind", "positions"),
    [
        ("en", "Rain fell all winter.", Kind.DIRECT, (1,)),
        ("en", "A stone bridge was finally opened by the council.", Kind.DIRECT, (0,)),
        ("en", "Cats chase dogs.", Kind.DIRECT, (4,)),
        ("en", "So it is.", Kind.DIRECT, (5,)),
        ("en", "Ferries lost passengers as the council opened a bridge.", Kind.JOIN, (0, 2)),
        ("en", "The bridge cost the council millions.", Kind.INCOMPLETE, (0,)),
        ("en", "Taxes will rise steeply next winter.", Kind.UNMATCHABLE, ()),
        ("ja", "冬は雨が続く。", Kind.DIRECT, (1,)),
        ("ja", "市が新しい橋を建設し、渡し船の乗客は半分に減った。", Kind.JOIN, (0, 2)),
        ("sw", "Watoto wanasoma vitabu.", Kind.DIRECT, (0,)),
    ],
)
def test_an_abstract_sentence_is_matched_by_its_stems(language, abstract, kind, positions):
    text = Text(language=language, paragraphs=[BODY[language]], abstract=abstract)
    assert match_abstract(text) == [Match(abstract, kind, positions)]


def test_a_text_without_an_abstract_has_no_matches():
    assert match_abstract(make_text()) == []


@pytest.mark.parametrize(("picked", "count"), [([], 0), ([0, 1], 1), ([0, 1, 2, 3], 2), ([3], 0)])
def test_a_join_is_reproduced_only_by_all_its_parts(picked, count):
    matches = [
        Match("a", Kind.DIRECT, (0,)),
        Match("b", Kind.JOIN, (1, 2)),
        Match("c", Kind.INCOMPLETE, (3,)),
        Match("d", Kind.UNMATCHABLE, ()),
    ]
    assert reproduced(matches, picked) == count


@given(st.integers(0, 1000), st.lists(st.integers(0, 29), min_size=1, max_size=4, unique=True))
def test_an_extract_matches_the_sentences_that_it_was_taken_from(seed, positions):
    text = make_text(30, seed=seed)
    extract = replace(text, abstract="\n".join(text.sentences[p] for p in positions))
    found = [(match.kind, match.positions) for match in match_abstract(extract)]
    assert found == [(Kind.DIRECT, (position,)) for position in positions]
