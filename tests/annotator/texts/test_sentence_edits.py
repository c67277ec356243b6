from hypothesis import given
from hypothesis import strategies as st

from annotator.texts.sentence_edits import merge, split
from summarizer import Text


@given(
    st.text("ab あ😀。", min_size=1).filter(str.strip),
    st.integers(0, 30),
    st.sampled_from(["en", "ja"]),
)
def test_splitting_and_merging_change_only_white_space(sentence, offset, language):
    text = Text(language=language, paragraphs=[[sentence], ["Last."]])
    for edited in (split(text, 0, offset), merge(split(text, 0, offset), 0)):
        assert "".join("".join(edited.sentences).split()) == "".join(f"{sentence}Last.".split())
        assert all(part.strip() for part in edited.sentences)
