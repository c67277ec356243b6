from urllib.parse import parse_qsl

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.models import Heartbeat, Study
from annotator.students.withdrawal import withdraw
from tests.annotator.helpers import Student, download, work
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
        "news": {
            "votes": [3, 0, 1, 0, 0],
            "texts": 2,
            "ballots": 3,
            "agreement": pytest.approx(4 / 9),
            **unranked,
        },
        "column": {"votes": [0, 0], "texts": 1, "ballots": 0, "agreement": None, **unranked},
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


@pytest.mark.parametrize(("rate", "count"), [("1", 1), ("25", 3), ("x", 3)])
def test_a_genre_with_too_little_says_so_and_shows_pretrained(study, signed_in, rate, count):
    work()
    page = signed_in.get(text_page(study), {"rate": rate})
    (shown,) = (s for s in page.context["summaries"] if "pretrained" in s.title)
    assert len(shown.sentences) == count
    assert "Too few votes" in page.text
    assert "come from the pretrained model" in signed_in.get("/studies/class/").text


def test_an_unchanged_page_is_not_sent_again(study, signed_in):
    seen = {"If-None-Match": signed_in.get("/studies/class/")["ETag"]}
    assert signed_in.get("/studies/class/", headers=seen).status_code == 304
    Student(study).vote()
    assert signed_in.get("/studies/class/", headers=seen).status_code == 200


def test_cached_results_follow_the_ballots_the_group_and_the_language(make_study, signed_in):
    study = make_study([make_text(3, ballots={"a": [0], "b": [1]})])
    group = study.groups.create(name="G")

    def shown(language="en", **query):
        page = signed_in.get("/studies/class/", query, headers={"Accept-Language": language})
        ((genre, figure),) = page.context["panels"]
        assert f'<td class="number">{genre.ballots}</td>' in page.text.partition('id="texts"')[2]
        return figure["data"][0]["customdata"], figure["layout"]["meta"]["title"].isascii()

    assert shown() == ([1, 1, 0], True)
    assert shown("ja") == ([1, 1, 0], False)
    for key, votes in [("a", [1, 0, 0]), ("b", [1, 1, 0])]:  # this raises no revision
        study.annotators.filter(key=key).update(group=group)
        assert shown(group="G") == (votes, True)
    withdraw(study.annotators.filter(key="a"))
    assert shown() == shown(group="G") == ([0, 1, 0], True)


def pages(study):
    own = [
        "",
        "distribution/",
        "projector/?reveal",
        "texts/",
        "students/",
        "settings/",
        "summaries/",
    ]
    return [*(f"/studies/{study.name}/{path}" for path in own), f"{text_page(study)}?sentence=1"]


def test_markup_stays_text(make_study, signed_in):
    markup = '<img src=x onerror="alert(1)">'
    text = make_text(title=markup, genre=markup, paragraphs=[[markup]], ballots={markup: [0]})
    study = make_study([text], markup)
    for path in ["/", f"/join/{study.join_code}", *pages(study)]:
        html = signed_in.get(path).text
        assert "&lt;img" in html
        assert "<img src=x" not in html


def test_queries_do_not_grow_with_the_study(make_study, signed_in):
    def queries(study):
        paths = pages(study)
        with CaptureQueriesContext(connection) as captured:
            assert all(signed_in.get(path).status_code == 200 for path in paths)
        return len(captured)

    many = [text for n in range(4) for text in voted_texts(9, seed=n, genre=f"g{n}")]
    assert queries(make_study(voted_texts(1), "one")) == queries(make_study(many, "many"))


@pytest.mark.parametrize("ballots", [None, {}, {"a": []}, {"a": [0]}], ids=repr)
@pytest.mark.parametrize(
    "query",
    [
        "",
        "view=rate&overlay&position=99&lambda=x&genre=0&order=x",
        "view=relative&order=agreement&shade=luhn&search=%00",
    ],
)
def test_pages_hold_up_with_next_to_nothing(make_study, signed_in, ballots, query):
    study = make_study(
        [make_text(1, genre=genre, id=genre, ballots=ballots or {}) for genre in "ab"]
    )
    paths = pages(study)
    if ballots is None:
        paths.pop()
        study.texts.all().delete()
    assert b"</html>" in download(signed_in.get("/studies/class/report.html"))
    for path in paths:
        assert (
            signed_in.get(path, query_params=dict(parse_qsl(query, True)), follow=True).status_code
            == 200
        )


def test_texts_are_searched_and_sorted(make_study, signed_in):
    make_study(
        [
            make_text(id="alike", ballots={"a": [0], "b": [0], "c": [0]}),
            make_text(id="apart", title="Needle", ballots={"a": [0], "b": [1]}),
            make_text(id="unvoted", paragraphs=[["A needle in here."]]),
        ]
    )

    def listed(**query):
        return [text.title for text in signed_in.get("/studies/class/", query).context["page"]]

    assert listed(search="NEEDLE") == ["Needle", "unvoted"]
    assert listed(order="ballots") == ["unvoted", "Needle", "alike"]
    assert listed(order="agreement") == ["Needle", "alike", "unvoted"]
    assert (
        signed_in.get("/studies/class/?download=texts.csv&search=needle")
        .content.decode("utf-8-sig")
        .splitlines()[1]
        == "Needle,general,2,-0.045,"
    )
    assert r"\begin{tabular}" in signed_in.get("/studies/class/?download=agreement.tex").text
    assert signed_in.get("/studies/class/?download=other.csv").status_code == 404


def test_every_download_of_a_simulated_study_says_so(make_study, signed_in):
    study = make_study([*voted_texts(2), *voted_texts(2, seed=1, genre="other")])
    Study.objects.update(simulated=True)
    tables = {
        "texts": "/studies/class/",
        "agreement": "/studies/class/",
        "differences": "/studies/class/distribution/",
        "ranking": text_page(study),
    }
    for name, page in tables.items():
        for extension in ("csv", "tex"):
            assert "simulated" in signed_in.get(page, {"download": f"{name}.{extension}"}).text


@pytest.mark.parametrize(
    ("tenth", "numbers"), [(1, [1, 1, 2]), (3, [1, 2, 5, 6]), (10, [4, 19, 20])]
)
def test_a_tenth_lists_the_sentences_that_reach_into_it(make_study, signed_in, tenth, numbers):
    voted = [make_text(length, seed=length, ballots={"a": [0]}) for length in (4, 20)]
    make_study([*voted, make_text()])
    page = signed_in.get("/studies/class/distribution/", {"view": "relative", "tenth": tenth})
    assert sorted(sentence.number for sentence in page.context["sentences"]) == numbers


def test_the_projector_holds_no_votes_until_the_teacher_reveals_them(make_study, signed_in):
    make_study(voted_texts(2))
    assert "data-figure" not in signed_in.get("/studies/class/projector/").text
    assert "data-figure" in signed_in.get("/studies/class/projector/?reveal=on").text


def test_the_overview_says_who_is_voting_and_why_the_worker_is_silent(study, signed_in):
    def page():
        return signed_in.get("/studies/class/")

    student = Student(study)
    assert page().context["voting"] == [student.annotator]
    assert "No worker is answering" in page().text
    Heartbeat.record("quick", pid=1)
    Heartbeat.record("long", exit_status=-9)
    assert "killed by signal 9" in page().text
    Heartbeat.record("long")
    student.finish()
    assert (page().context["trouble"], page().context["voting"]) == ("", [])


def test_a_long_texts_ranking_comes_by_pages_and_is_downloaded_whole(make_study, signed_in):
    page = text_page(make_study([make_text(201, ballots={"a": [200]})]))
    first, second = (signed_in.get(page, {"page": number}).text for number in (1, 2))
    assert (first.count('id="rank-'), second.count('id="rank-')) == (200, 1)
    assert 'id="rank-201"' in first
    assert 'data-set="page=2"' in first
    assert second.count('id="sentence-') == 201
    table = signed_in.get(page, {"download": "ranking.csv"}).text
    assert all(sentence in table for sentence in make_text(201).sentences)
