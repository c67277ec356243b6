import json
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import call_command

from tests.annotator.helpers import work
from tests.samples import make_text

PAGE = "/studies/class/distribution/groups/"


@pytest.fixture
def divided(make_study):
    """Six who pick the top, and six who pick the end."""
    ballots = {f"p{n}": [n % 2, 2] if n < 6 else [9, 10 + n % 2] for n in range(12)}
    people = {
        f"p{n}": {"group": "<b>top" if n < 6 else "end", "L1": "ab"[n % 2]} for n in range(12)
    }
    texts = [make_text(12, seed=n, ballots=ballots) for n in range(6)]
    return make_study([replace(text, annotator_attributes=people) for text in texts])


def test_the_page_and_the_command_give_the_same_tests(divided, signed_in):
    work()
    page = signed_in.get(PAGE)
    rows = {row[1]: row for row in page.context["table"].rows}
    assert rows["DOV"][:4] == ["<b>top – end", "DOV", "6 – 6", "6"]
    assert rows["Precision: lead"][4:7] == ["0.500", "0.000", "0.500"]
    assert "Precision: crowd" in rows
    assert "<b>top" not in page.text
    call_command(
        "groups", "--study", "class", "--json", "--methods", "luhn", stdout=(out := StringIO())
    )
    tests = json.loads(out.getvalue())["tests"]
    assert f"{tests[0]['p']:.3g}" == rows["DOV"][7]
    assert tests[0]["p"] < 0.01
    assert tests[-1]["system"] == "luhn"
    assert "a – b,DOV" in signed_in.get(PAGE, {"by": "L1", "download": "groups.csv"}).text


def test_a_study_without_attributes_says_how_to_get_them(study, signed_in):
    assert "This needs ballots from two kinds" in signed_in.get(PAGE).text
