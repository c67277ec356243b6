from dataclasses import replace
from itertools import product

import pytest

import summarizer
from annotator.models import Ranking
from annotator.models.corpus import load_texts
from annotator.rankings import retraining
from annotator.rankings.scores import scored_texts
from annotator.results.filtering import with_votes_of
from annotator.students import moderation
from annotator.texts import editing, organizing
from summarizer import evaluation
from summarizer.methods import METHODS, live_methods
from tests.annotator.helpers import Student, download, work
from tests.samples import make_text, voted_texts
from tests.summarizer.evaluation.test_live import empty_caches

TEXTS = [*voted_texts(10, voters=5), make_text(15, seed=77)]


@pytest.fixture
def ranking(staff):
    def fetch(text, method="mc"):
        path = f"/api/studies/{text.study.name}/texts/{text.pk}/ranking"
        return staff.get(path, {"method": method}).json()

    return fetch


def test_after_any_change_the_rankings_equal_a_fresh_retraining(make_study, ranking):
    study = make_study([*TEXTS, *voted_texts(3, favourite=9, seed=5, genre="other")])
    rows = list(study.texts.order_by("number"))

    def retitle_and_join(text):
        return replace(text, title="The bridge", paragraphs=[text.sentences[1:]])

    for change in (
        lambda: editing.edit(study.texts.filter(pk=rows[10].pk), retitle_and_join),
        lambda: Student(study).vote([5, 6]),
        lambda: moderation.exclude(study.annotators.filter(key="v0"), excluded=True),
        lambda: editing.retire(rows[1], retired=True),
        lambda: organizing.move(study, {rows[2].pk: organizing.Place("other")}),
    ):
        work()
        before = study.revision
        change()
        assert study.revision > before
        work()
        empty_caches()
        for genre, method in product(study.genres.all(), live_methods()):
            stored, texts = zip(*load_texts(genre.texts.all()), strict=True)
            for at, fresh in evaluation.predict_live(texts, [row.fold for row in stored], method):
                served = ranking(stored[at], method)
                assert served["scores"] == (fresh and fresh.scores.tolist())
                assert served["current"]


def test_the_posterior_counts_a_ballot_before_any_worker_has_run(make_study, ranking):
    study = make_study(TEXTS)
    work()
    student = Student(study)
    row = study.texts.get(pk=student.text["id"])
    before = ranking(row, "crowd")
    student.vote([7, 8])
    after = ranking(row, "crowd")
    assert (after["scores"], after["current"]) == (before["scores"], False)
    weight = row.rankings.get(method="crowd").prior_weight
    expected = [(weight * p + (n in (7, 8))) / (weight + 1) for n, p in enumerate(after["scores"])]
    assert after["posterior"]["mean"] == pytest.approx(expected)
    assert after["posterior"]["high"][7] > before["posterior"]["high"][7]
    work()  # its own ballots never reach its prediction
    assert ranking(row, "crowd") == after | {"current": True}


def test_a_texts_own_ballots_never_reach_its_scores(make_study, ranking):
    contrary = replace(TEXTS[0], ballots={f"v{n}": [10, 11] for n in range(7)})
    studies = [make_study(TEXTS, "one"), make_study([contrary, *TEXTS[1:]], "two")]
    work()
    one, two = ([ranking(text) for text in study.texts.order_by("number")] for study in studies)
    assert one[0] == two[0]
    assert one[1] != two[1]


def test_only_the_posterior_uses_a_texts_own_ballots(make_study, ranking):
    contrary = replace(TEXTS[0], ballots={f"v{n}": [10, 11] for n in range(7)})
    studies = [make_study(TEXTS, "one"), make_study([contrary, *TEXTS[1:]], "two")]
    work()
    one, two = (ranking(study.texts.earliest("number"), "crowd") for study in studies)
    assert one["scores"] == two["scores"]
    assert one["posterior"]["mean"][10] < two["posterior"]["mean"][10]
    unvoted = ranking(studies[0].texts.latest("number"), "crowd")
    assert unvoted["posterior"]["mean"] == unvoted["scores"]


def test_a_texts_page_shows_four_summaries(make_study, signed_in):
    contrary = replace(TEXTS[0], ballots={f"v{n}": [10] for n in range(300)})
    text = make_study([contrary, *TEXTS[1:]]).texts.earliest("number")
    work()
    page = signed_in.get(f"/studies/class/texts/{text.pk}/", {"rate": 1})
    picked = {s.source: [number for number, _ in s.sentences] for s in page.context["summaries"]}
    assert picked == {"votes": [11], "mc": [3], "crowd": [3], "estimate": [11]}


def test_the_text_that_the_model_misses_is_listed_first_and_shows_its_features(
    make_study, signed_in
):
    contrary = replace(TEXTS[4], ballots={f"v{n}": [10] for n in range(7)})
    make_study([*TEXTS[:4], contrary, *TEXTS[5:]])
    work()
    first = signed_in.get("/studies/class/", {"order": "coverage"}).context["page"][0]
    assert (first.title, first.coverage) == (contrary.id, 0)
    shown = signed_in.get(f"/studies/class/texts/{first.id}/", {"sentence": 2}).context["features"]
    table = summarizer.feature_table([text for n, text in enumerate(TEXTS) if n % 5 != 4])
    values = {name: value for name, _meaning, value in shown}
    assert float(values["Weight"]) == pytest.approx(table.features.rows(contrary)[1, 6], abs=0.06)
    assert (values["Pos"], values["EndCue"]) == ("1", "full stop")


def test_a_ballot_makes_rankings_stale_until_the_worker_has_run(make_study, ranking):
    study = make_study(TEXTS)
    text = study.texts.first()
    assert ranking(text) == {"scores": None, "current": False}
    work()
    before = ranking(text)["scores"]
    Student(study).vote()
    assert ranking(text) == {"scores": before, "current": False}
    work()
    assert ranking(text)["current"]


def test_with_nothing_to_learn_scores_are_null_and_current(study, ranking):
    work()
    assert ranking(study.texts.first()) == {"scores": None, "current": True}


def test_ballots_during_a_retraining_cause_one_more(study, monkeypatch):
    work()
    student, train, runs = Student(study), evaluation.predict_live, []

    def train_while_students_vote(texts, folds, method, **options):
        runs.append(method)
        student.finish()
        return train(texts, folds, method, **options)

    student.vote()
    monkeypatch.setattr(evaluation, "predict_live", train_while_students_vote)
    work()
    assert student.answer["done"] == 3
    assert runs == ["mc", "crowd", "mc"]


def test_a_late_result_does_not_replace_a_newer_one(study):
    text = study.texts.first()
    for revision in (3, 5, 4):
        retraining.store([Ranking(text=text, method="mc", revision=revision, scores=[revision])])
    assert list(Ranking.objects.values_list("revision", "scores")) == [(5, [5])]


def test_a_new_version_of_a_method_makes_its_rankings_stale(study, ranking, staff, monkeypatch):
    work()
    monkeypatch.setitem(METHODS, "mc", replace(METHODS["mc"], version=99))
    assert not ranking(study.texts.first())["current"]
    assert staff.get("/api/studies/class/dov").json()["general"]["stale"] == ["mc"]
    assert len(work()) == 1
    assert ranking(study.texts.first())["current"]


def test_a_ranking_of_a_text_that_was_edited_meanwhile_is_dropped(study):
    text = study.texts.first()
    study.texts.update(version=1)
    retraining.store([Ranking(text=text, method="mc", revision=1, scores=[1])])
    assert not Ranking.objects.exists()


def test_an_untrained_model_is_told_from_one_with_nothing_to_learn(study, signed_in):
    def shown():
        page = signed_in.get(f"/studies/class/texts/{study.texts.first().pk}/")
        model = page.context["summaries"][1]
        return model.note[:13], len(model.sentences)

    assert shown() == ("Not trained y", 0)
    work()
    assert shown() == ("Too few votes", 0)


def test_a_report_asked_for_just_after_an_import_waits_for_its_rankings(make_study, signed_in):
    make_study(TEXTS)
    assert "titles, genres and wording" in signed_in.get("/studies/class/").text
    page = signed_in.post("/studies/class/report.html").url
    work()
    assert "data-start" in signed_in.get(page).text
    report = download(signed_in.get(f"{page}file")).decode()
    assert report.count("Predicted from the other texts") == 2 * len(TEXTS)
    assert "Too few votes" not in report


def test_exported_summaries_say_what_chose_them(make_study, staff):
    contrary = replace(TEXTS[0], ballots={"a": [10], "b": [10]})
    make_study([contrary, *TEXTS[1:]])

    def first(**options):
        query = {"format": "summaries", "rate": 0.01, **options}
        return download(staff.get("/api/studies/class/export", query)).decode().split("\n")[:2]

    assert first()[0].startswith("# t0 [Best estimate: A model's prediction")
    assert first(method="votes") == [
        "# t0 [What the class picked: The sentences with the most votes.]",
        contrary.sentences[10],
    ]
    assert first(method="crowd")[1] == contrary.sentences[2]
    assert staff.get("/api/studies/class/export", {"method": "bse"}).status_code == 422


def test_a_groups_view_keeps_everyones_ballots_in_the_posterior(make_study):
    study = make_study(TEXTS)
    work()
    scored = next(scored_texts(study.texts.all()))
    empty = with_votes_of(study.groups.create(name="Monday"), scored)
    assert not any(empty.votes)
    assert empty.posterior == scored.posterior
