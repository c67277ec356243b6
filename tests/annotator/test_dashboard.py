import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.training import jobs
from annotator.training.worker import Worker
from tests.annotator.students import Student
from tests.samples import make_text, voted_texts


def text_page(study):
    return f"/studies/{study.name}/texts/{study.texts.earliest('number').pk}/"


def test_the_dov_counts_each_genres_votes_with_zeros_filled_in(make_study, staff):
    make_study(
        [
            make_text(3, seed=1, genre="news", ballots={"a": [0, 2], "b": [0]}),
            make_text(5, seed=2, genre="news", ballots={"a": [0]}),
            make_text(2, seed=3, genre="column"),
        ]
    )
    make_study(voted_texts(2, genre="news"), "other")
    unranked = {"current": False, "stale": ["mc", "crowd"]}
    assert staff.get("/api/studies/class/dov").json() == {
        "news": {"votes": [3, 0, 1, 0, 0], "texts": 2, "ballots": 3, **unranked},
        "column": {"votes": [0, 0], "texts": 1, "ballots": 0, **unranked},
    }


def test_a_ranking_needs_the_right_study_and_a_live_method(study, make_study, staff):
    make_study(name="other")
    text = staff.get("/api/studies/class/texts").json()[0]
    assert (text["key"], text["sentences"], text["ballots"]) == ("t0", 12, 0)
    path = f"texts/{text['id']}/ranking"
    assert staff.get(f"/api/studies/other/{path}").status_code == 404
    assert staff.get(f"/api/studies/class/{path}?method=nope").status_code == 422
    lead = staff.get(f"/api/studies/class/{path}?method=lead").json()["scores"]
    assert lead == sorted(set(lead), reverse=True)


@pytest.mark.parametrize(("rate", "numbers"), [("1", [1]), ("25", [1, 2, 3]), ("x", [1, 2, 3])])
def test_a_genre_with_too_little_says_so_and_shows_the_lead(study, signed_in, rate, numbers):
    jobs.plan()
    Worker().work()
    page = signed_in.get(text_page(study), {"rate": rate})
    assert [sentence.number for sentence in page.context["summaries"][1].sentences] == numbers
    assert "Too few votes" in page.text
    assert "Too few votes" in signed_in.get("/studies/class/").text


def test_an_unchanged_page_is_not_sent_again(study, signed_in):
    seen = {"If-None-Match": signed_in.get("/studies/class/")["ETag"]}
    assert signed_in.get("/studies/class/", headers=seen).status_code == 304
    Student(study).vote()
    assert signed_in.get("/studies/class/", headers=seen).status_code == 200


def test_markup_stays_text(make_study, signed_in):
    markup = '<img src=x onerror="alert(1)">'
    study = make_study([make_text(title=markup, genre=markup, paragraphs=[[markup]])], markup)
    for path in ("/", f"/studies/{markup}/", text_page(study), f"/join/{study.join_code}"):
        html = signed_in.get(path).text
        assert "&lt;img" in html
        assert "<img" not in html


def test_queries_do_not_grow_with_the_study(make_study, signed_in):
    def queries(study):
        paths = [f"/studies/{study.name}/", text_page(study)]
        with CaptureQueriesContext(connection) as captured:
            assert all(signed_in.get(path).status_code == 200 for path in paths)
        return len(captured)

    many = [text for n in range(4) for text in voted_texts(9, seed=n, genre=f"g{n}")]
    assert queries(make_study(voted_texts(1), "one")) == queries(make_study(many, "many"))
