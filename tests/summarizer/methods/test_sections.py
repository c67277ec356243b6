import pytest

from summarizer import Text
from summarizer.methods.sections import section_starts


@pytest.mark.parametrize(
    ("headings", "starts"),
    [
        ([], {}),
        (["A", "A", "B", "A"], {0: "A", 4: "B", 6: "A"}),
        ([None, "A", None, "A"], {2: "A"}),
    ],
)
def test_a_section_starts_where_the_heading_changes(headings, starts):
    text = Text(language="en", paragraphs=[["One.", "Two."]] * 4, headings=headings)
    assert section_starts(text) == starts
