import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import summarizer
from annotator.models import Genre, Reference, SystemScores
from tests.annotator.helpers import download, work
from tests.samples import voted_texts

TEXTS = voted_texts(6, voters=3)
LAST = {text.id: list(range(len(text))) for text in TEXTS}
PAGE, API = "/studies/class/experiments/systems/", "/api/studies/class/systems"
NAME = "<b>GPT</b>"


@pytest.fixture
def study(make_study):
    study = make_study(TEXTS)
    work()
    return study


def file_of(scores):
    return SimpleUploadedFile("scores.json", json.dumps(scores).encode())


def upload(client, scores=LAST, **fields):
    url = client.post(PAGE, {"name": NAME, "file": file_of(scores), **fields}).url
    work()
    return client.get(url).text


def stored():
    return dict(SystemScores.objects.values_list("text__key", "scores"))


def test_a_system_and_the_reference_are_shown_everywhere_and_are_no_votes(study, signed_in):
    before = list(Genre.objects.values_list("revision"))
    assert "was read. Texts: 6." in upload(signed_in)
    assert list(Genre.objects.values_list("revision")) == before
    row = study.texts.get(key="t0")
    Reference.objects.create(text=row, positions=[3])
    page = signed_in.get(f"/studies/class/texts/{row.pk}/").text.partition('id="outside"')[2]
    shown = page.partition('id="voters"')[0]
    assert [TEXTS[0].sentences[at] in shown for at in (0, -1)] == [False, True]

    form = {"methods": ["lead"], "seed": 0, "against": NAME, "unit": "words", "sizes": "40, ２０"}
    url = signed_in.post("/studies/class/experiments/", form).url
    work()
    saved = json.loads(signed_in.get(url, {"download": "all.json"}).content.decode("utf-8-sig"))
    expected = summarizer.evaluate(TEXTS, methods=["lead"], words=[20, 40], systems={NAME: LAST})
    rows = saved["genres"][0]["measures"]["precision"]
    assert rows[NAME]["texts"] == expected.genres[0].measures["precision"][NAME].texts
    report = download(signed_in.get("/studies/class/report.html")).decode()
    for html in (signed_in.get(url).text, report):
        assert "vs &lt;b&gt;GPT" in html
        assert "reference covers 1 of the 6 texts" in html
        assert NAME not in html + shown

    assert "Delete the scores" in signed_in.post(f"{PAGE}delete/", {"system": NAME}).text
    assert stored() == LAST
    signed_in.post(f"{PAGE}delete/", {"system": NAME, "confirmed": ""})
    assert stored() == {}
    assert "have changed" in signed_in.get(url).text


def test_stored_scores_are_replaced_only_on_request(study, signed_in):
    upload(signed_in)
    revision = study.revision
    assert "was read" in upload(signed_in)
    assert study.revision == revision
    other = {"t1": [1] * len(TEXTS[1])}
    assert "already has other scores" in upload(signed_in, other, partial="on")
    assert stored() == LAST
    upload(signed_in, other, partial="on", replace="on")
    assert stored() == other


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ({key: own for key, own in LAST.items() if key != "t4"}, "these texts: &quot;t4&quot;"),
        (LAST | {"t4": [1, 2]}, "&quot;t4&quot;: it must score each"),
    ],
)
def test_a_missing_text_or_a_wrong_length_stores_nothing(study, signed_in, scores, message):
    assert message in upload(signed_in, scores)
    assert stored() == {}


@pytest.mark.parametrize("wrong", [{"name": "lead"}, {"name": ""}, {"encoding": "nonsense"}])
def test_a_wrong_form_starts_nothing(study, signed_in, wrong):
    assert "errorlist" in signed_in.post(PAGE, {"name": "a", "file": file_of(LAST), **wrong}).text


def test_the_api_asks_adds_lists_and_deletes(study, staff):
    def send(**options):
        picks = {text.id: {"positions": [1]} for text in TEXTS}
        task = staff.post(API, {"system": "mine", "file": file_of(picks), **options}).json()
        work()
        return staff.get(f"{API}/uploads/{task['id']}").json()

    assert send().items() >= {"state": "failed", "option": "first_position"}.items()
    assert send(first_position="1").items() >= {"state": "done", "texts": 6}.items()
    assert stored()["t0"][:2] == [1, 0]
    assert staff.get(API).json() == [{"system": "mine", "texts": 6}]
    assert [staff.delete(f"{API}?system=mine").status_code for _twice in "12"] == [204, 404]
    assert staff.post(API, {"system": "human", "file": file_of(LAST)}).status_code == 422
