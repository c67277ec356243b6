"""Homework rounds, and the teacher's pages for rounds."""

import re
from datetime import UTC, datetime

from django.utils import timezone

from annotator.models import Round, Study, Text
from annotator.texts.demo import open_demo
from annotator.texts.editing import retire
from tests.annotator.helpers import Student
from tests.annotator.pressing import agree, undo
from tests.samples import make_text

PAGES = "/studies/class/rounds/"


def test_a_student_who_finished_last_weeks_gets_this_weeks_from_the_same_link(make_study, post):
    study = make_study([make_text(seed=n) for n in range(5)], ballots_per_text=1)
    ids = list(study.texts.values_list("pk", flat=True))
    post(f"/{study.first_round.pk}/close")
    first = post(texts=ids[:3], count=2)["id"]
    second = post(texts=ids[3:], opens_at="2099-01-01T00:00Z")["id"]
    students = [Student(study) for _ in range(3)]
    assert students[0].answer["round"] == {
        "id": first,
        "name": "Homework 1",
        "lesson": False,
        "done": 0,
        "target": 2,
    }
    assert [len(student.finish()) for student in students] == [2, 2, 2]
    assert sum(text.taken for text in study.texts.filter(pk__in=ids[:3])) == 6
    Round.objects.filter(pk=second).update(opens_at=timezone.now())
    diligent, slow, _absent = students
    assert diligent.next().json()["round"]["target"] == 2
    assert sorted(diligent.finish()) == sorted(ids[3:])
    slow.next()
    Round.objects.filter(pk=second).update(closes_at=timezone.now())
    assert slow.vote().json()["reason"] == "ended"
    for round in (first, second):
        post(f"/{round}/reveal")
    results = slow.client.get("/api/comparison").json()
    assert [(r["round"], bool(r["positions"])) for r in results] == [
        *[(second, False)] * 2,
        *[(first, True)] * 2,
    ]


def test_homework_comes_before_the_first_round_which_keeps_its_own_count(study, ids, post):
    Study.objects.update(texts_per_student=1)
    post(texts=[ids[2]])
    assert Student(study).finish() == [ids[2], ids[0]]


def test_the_api_changes_and_deletes_a_round_until_it_is_revealed(study, ids, groups, post, staff):
    def send(method, round, **body):
        return getattr(staff, method)(
            f"/api/studies/class/rounds/{round}", body, "application/json"
        )

    round = post(texts=ids[:2], groups=["Monday"], opens_at=None)["id"]
    post(f"/{round}/reveal", status=409)
    retire(study.texts.get(pk=ids[0]), retired=True)
    changed = send("patch", round, name="Week 1").json()
    assert (changed["name"], changed["groups"]) == ("Week 1", ["Monday"])
    assert Round.texts.through.objects.count() == 2
    assert post(f"/{round}/start")["status"] == "open"
    assert post(f"/{round}/reveal")["status"] == "revealed"
    for refused in (round, study.first_round.pk):
        assert send("patch", refused, groups=[]).status_code == 409
        assert send("delete", refused).status_code == 409
    post(f"/{round}/start", status=409)
    assert send("delete", post(texts=[ids[2]])["id"]).status_code == 200
    assert Student(study).finish() == [ids[2]]


def test_a_teacher_sets_closes_and_reveals_homework_on_its_page(study, ids, groups, signed_in):
    Study.objects.update(time_zone="Asia/Tokyo", state="draft")
    form = {"texts": ids[:2], "groups": groups[0].pk, "closes_at": "2099-01-10T09:00"}
    assert "more texts than" in signed_in.post(f"{PAGES}new/", form | {"count": 3}).text
    assert "only your lessons" in signed_in.post(f"{PAGES}new/", form, follow=True).text
    round = study.rounds.last()
    assert round.closes_at == datetime(2099, 1, 10, tzinfo=UTC)
    assert signed_in.get(f"{PAGES}{round.pk}/").text.count(" checked") == 3
    signed_in.post(f"{PAGES}{round.pk}/", form | {"texts": ids[1]})
    Study.objects.update(state="open")
    assert Student(groups[0]).finish() == [ids[1]]
    assert Student(groups[1]).answer["between_rounds"]

    def press(change):
        fields = {"change": change, "back": PAGES}
        return signed_in.post(f"{PAGES}{round.pk}/change/", fields, follow=True)

    closed = press("close")
    assert study.rounds.last().status == "closed"
    undo(signed_in, closed)
    asked = press("reveal")
    assert study.rounds.last().status == "open"
    agree(signed_in, asked)
    assert study.rounds.last().status == "revealed"
    assert "no longer change" in signed_in.post(f"{PAGES}{round.pk}/", form).text


def test_one_click_starts_a_lesson_and_asks_only_about_a_revealed_text(ids, groups, signed_in):
    def start(group):
        return signed_in.post("/studies/class/lessons/", {"text": ids[0], "group": group.pk})

    Study.objects.update(state="draft")
    projector = signed_in.get(start(groups[0]).url)
    assert ('id="stage"' in projector.text, list(projector.context["messages"])) == (True, [])
    signed_in.post(f"{PAGES}{Round.objects.last().pk}/change/", {"change": "reveal"})
    assert "has been revealed" in start(groups[0]).text
    assert start(groups[1]).status_code == 302


def test_homework_names_the_texts_that_its_class_has_seen_revealed(ids, groups, post, signed_in):
    def messages(group):
        fields = {"texts": ids[:2], "groups": group.pk}
        page = signed_in.post(f"{PAGES}new/", fields, follow=True)
        return [str(message) for message in page.context["messages"]]

    post(f"/{post(texts=ids[:1], lesson=True, groups=[groups[0].name])['id']}/reveal")
    assert messages(groups[0])[1].endswith(f"will not get them: {Text.objects.get(pk=ids[0])}")
    assert len(messages(groups[1])) == 1


def test_an_only_group_need_not_be_chosen_for_a_lesson(groups, signed_in):
    assert "Choose a group" in signed_in.get("/studies/class/texts/").text
    groups[1].delete()
    assert "Choose a group" not in signed_in.get("/studies/class/texts/").text


def test_the_demo_has_a_lesson_ready_whose_class_is_simulated(signed_in):
    open_demo()
    study = Study.objects.get(name="demo-en")
    assert not study.texts.filter(reference=None).exists()  # or experiments would have a stray row
    change = f"/studies/demo-en/rounds/{study.next_lesson.pk}/change/"
    assert change in signed_in.get("/studies/demo-en/texts/").text
    signed_in.post(change, {"change": "start"})
    student = Student(study)
    student.vote(list(range(student.text["min_picks"])))
    signed_in.post(change, {"change": "reveal"})
    (result,) = student.client.get("/api/comparison").json()
    assert (result["ballots"], len(result["reference"])) == (6, len(result["positions"]))


def test_a_form_that_is_sent_again_makes_no_second_round(study, ids, groups, signed_in):
    for query, fields in [("", {"texts": ids[:2]}), ("?lesson", {"texts": ids[2:]})]:
        assert signed_in.post(f"{PAGES}new/{query}", fields).status_code == 302
        assert "saved already" in signed_in.post(f"{PAGES}new/{query}", fields).text
    assert study.rounds.count() == 3
    for other in ({"name": "Again"}, {"groups": groups[0].pk}, {"opens_at": "2099-01-01T09:00"}):
        assert signed_in.post(f"{PAGES}new/", {"texts": ids[:2]} | other).status_code == 302


def test_a_round_whose_groups_are_gone_does_not_start(ids, groups, post):
    lesson = post(texts=ids[:1], lesson=True, groups=["Monday"], opens_at=None)["id"]
    groups[0].delete()
    assert "groups have been deleted" in post(f"/{lesson}/start", status=409)["detail"]


def test_a_long_list_of_texts_is_searched_and_paged_without_losing_a_tick(
    make_study, signed_in, monkeypatch
):
    monkeypatch.setattr("annotator.rounds.forms.TEXTS_A_PAGE", 2)
    study = make_study([make_text(seed=n) for n in range(5)])
    ids = list(study.texts.order_by("number").values_list("pk", flat=True))

    def boxes(page):
        assert "errorlist" not in page.text
        found = re.findall(r'name="texts" value="(\d+)"[^>]*?( checked)?>', page.text)
        return [(ids.index(int(pk)), bool(checked)) for pk, checked in found]

    new, form = f"{PAGES}new/", {"name": "Week 1", "texts": [ids[0], "x"]}
    assert boxes(signed_in.get(new)) == [(0, False), (1, False)]
    assert boxes(signed_in.post(new, form | {"page": 2})) == [(0, True), (2, False), (3, False)]
    found = signed_in.post(new, form | {"page": 1, "search": "t4"})
    assert boxes(found) == [(0, True), (4, False)]
    assert 'value="Week 1"' in found.text
    assert study.rounds.count() == 1
    signed_in.post(new, form | {"texts": [ids[0], ids[4]], "search": "t4"})
    saved = signed_in.get(f"{PAGES}{study.rounds.get(name='Week 1').pk}/")
    assert boxes(saved) == [(4, True), (0, True), (1, False)]
