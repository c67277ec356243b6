import pytest

from annotator.models import Round
from annotator.references.storing import set_reference
from annotator.rounds import changes
from annotator.rounds.projector_tour import tour
from annotator.students.groups import move
from tests.annotator.helpers import Student
from tests.samples import make_text

PAGE = "/studies/class/projector/"


def seat(study, group, picks, agrees=None):
    student = Student(study)
    move(student.row, group)
    student.next()
    if agrees is not None:
        student.consent(agrees)
    assert student.vote(picks).status_code == 200


@pytest.mark.parametrize(
    ("votes", "picked", "disputed"),
    [
        ([1, 10, 4, 9, 5, 8, 0, 2], [1, 3, 5], [4, 2, 5]),
        ([10, 6, 5, 1], [0, 1, 2], [2, 1]),
        ([0, 10, 10, 0], [1, 2], []),
        ([0, 0], [], []),
    ],
)
def test_the_tour_visits_the_most_picked_and_then_those_nearest_a_half(votes, picked, disputed):
    assert tour(votes, 10, 2, [0]) == [
        *(("picked", at) for at in picked),
        *(("disputed", at) for at in disputed),
        ("reference", 0),
    ]


def test_the_room_sees_only_its_own_votes_and_only_after_its_reveal(make_study, signed_in):
    study = make_study([make_text(ballots={"imported": [9]}), make_text(seed=1), make_text(seed=2)])
    text, _second, third = study.texts.order_by("number")
    set_reference(text, [3], {3: "A secret"}, version=None)
    monday, tuesday = (study.groups.create(name=name) for name in ("Monday", "Tuesday"))
    changes.save(Round(study=study, kind="lesson"), [third], [tuesday])
    earlier = changes.start_lesson(study, text, [monday])
    seat(study, monday, [0, 1])
    changes.reveal(earlier)
    for query in ({}, {"group": tuesday.pk}, {"group": monday.pk, "join": "on"}):
        assert "data-votes" not in signed_in.get(PAGE, query).text

    lesson = changes.start_lesson(study, text, [tuesday])
    seat(study, tuesday, [3, 4])
    voting = signed_in.get(PAGE)
    assert (voting.context["voted"], voting.context["codes"][0]["name"]) == (1, "Tuesday")
    assert not any(hidden in voting.text for hidden in ("data-votes", "A secret", "in-reference"))
    changes.reveal(lesson)
    shown = signed_in.get(PAGE, {"group": tuesday.pk}, headers={"If-None-Match": voting["ETag"]})
    assert "".join(sentence["votes"] for sentence in shown.context["sentences"]) == "000110000000"
    assert "A secret" in shown.text
    assert [choice.key for choice in shown.context["choices"]] == ["t2", "t1"]


@pytest.mark.parametrize("agrees", [True, False])
def test_neither_the_count_nor_a_small_groups_reveal_shows_who_declined(
    make_study, signed_in, agrees
):
    study = make_study(consent_text="May we?")
    group = study.groups.create(name="Pair")
    lesson = changes.start_lesson(study, study.texts.first(), [group])
    student = Student(study)
    move(student.row, group)
    student.consent(agrees)
    etag = signed_in.get(PAGE)["ETag"]
    student.vote()
    assert signed_in.get(PAGE, headers={"If-None-Match": etag}).context["voted"] == 1
    changes.reveal(lesson)
    shown = signed_in.get(PAGE, {"round": lesson.pk})
    assert {sentence["votes"] for sentence in shown.context["sentences"]} == {"0"}
    assert "who declined consent" in shown.text


def test_homework_is_shown_a_text_at_a_time(study, signed_in):
    first, second, _third = study.texts.order_by("number")
    homework = changes.save(Round(study=study, kind="homework"), [first, second])
    changes.start(homework)
    changes.reveal(homework)
    shown = signed_in.get(PAGE, {"round": homework.pk, "text": second.pk})
    assert (shown.context["text"], shown.context["following"]) == (second, first.pk)
    assert "Nobody has voted" in shown.text
