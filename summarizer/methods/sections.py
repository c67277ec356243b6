"""A text's own sections."""

from itertools import accumulate

from summarizer.text import Text


def section_starts(text: Text) -> dict[int, str]:
    """Map the position of each section's first sentence to the section's heading.

    A paragraph without a heading, or with the one before it again, continues a section.
    """
    starts: dict[int, str] = {}
    current = None
    positions = accumulate(map(len, text.paragraphs), initial=0)
    for position, heading in zip(positions, text.headings, strict=False):
        if heading and heading != current and position < len(text):
            starts[position] = current = heading
    return starts
