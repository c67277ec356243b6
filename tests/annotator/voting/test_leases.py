from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotator.students import moderation
from annotator.students.withdrawal import withdraw
from annotator.texts.editing import retire
from tests.annotator.helpers import Student, let_leases_run_out
from tests.samples import make_text, voted_texts

ACTIONS = "join vote vote vote next wait flag exclude include retire restore withdraw".split()


def ballot_counts(study):
    return [text.ballots.count() for text in study.texts.order_by("number")]


def test_each_text_goes_to_seven_students_and_to_none_twice(study):
    seen = [Student(study).finish() for _ in range(9)]
    assert (
        [len(set(texts)) for texts in seen] == [len(texts) for texts in seen] == [3] * 7 + [0] * 2
    )
    assert ballot_counts(study) == [7, 7, 7]


def test_a_student_keeps_their_text_until_they_vote(study):
    student = Student(study)
    first = student.text
    assert student.next().json()["text"] == first


def test_the_least_covered_go_first_and_genres_alternate(make_study):
    texts = [
        make_text(seed=n, genre="ab"[n // 2], title=f"{'ab'[n // 2]}{n % 2}") for n in range(4)
    ]
    study = make_study([*voted_texts(1, voters=1, seed=9, genre="c", title="voted"), *texts])
    assert [Student(study).text["title"] for _ in range(5)] == ["a0", "b0", "a1", "b1", "voted"]


def test_imported_ballots_count_toward_a_texts_number(make_study):
    study = make_study(voted_texts(1, voters=6))
    assert [len(Student(study).finish()) for _ in range(2)] == [1, 0]


def test_an_abandoned_text_returns_to_the_pool(make_study):
    study = make_study([make_text()], ballots_per_text=1)
    Student(study)
    waiting = Student(study)
    assert (waiting.text, waiting.answer["status"]) == (None, "waiting")
    let_leases_run_out()
    waiting.next()
    assert len(waiting.finish()) == 1
    assert waiting.answer["status"] == "finished"


def test_a_ballot_after_its_lease_ran_out_still_counts(make_study):
    study = make_study([make_text()], ballots_per_text=1)
    slow = Student(study)
    let_leases_run_out()
    Student(study).finish()
    assert slow.vote().status_code == 200
    assert ballot_counts(study) == [2]


def test_a_student_who_returns_late_goes_on_with_the_same_text(study):
    Student(study)
    student = Student(study)
    first = student.text
    let_leases_run_out()
    assert student.next().json()["text"] == first


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(st.sampled_from(ACTIONS), st.integers(0, 9)),
        min_size=10,
        max_size=40,
    )
)
def test_places_taken_are_always_ballots_plus_held_leases(make_study, actions):
    with transaction.atomic():
        study = make_study(ballots_per_text=2)
        students = [Student(study)]
        for action, who in actions:
            student = students[who % len(students)]
            if action == "join":
                students.append(Student(study))
            elif action == "wait":
                let_leases_run_out()
            elif action in ("retire", "restore"):
                retire(study.all_texts[who % 3], retired=action == "retire")
            elif action in ("exclude", "include"):
                moderation.exclude(student.row, excluded=action == "exclude")
            elif action == "withdraw":
                withdraw(student.row)
                students[students.index(student)] = Student(study)
            elif action == "next" or not student.text:
                student.next()
            else:
                assert (student.vote() if action == "vote" else student.flag()).status_code == 200
            for text in study.all_texts:
                held = text.leases.exclude(held_until=None).count()
                assert text.taken == text.ballots.filter(state="counted").count() + held
        transaction.set_rollback(True)


def test_a_flagged_text_goes_to_others_and_never_back(make_study, signed_in):
    study = make_study([make_text(seed=1), make_text(seed=2)], ballots_per_text=1)
    student = Student(study)
    broken = student.text["id"]
    student.flag("Cut off")
    assert student.flag("Cut off", on=broken).status_code == 200
    assert broken not in student.finish()
    assert Student(study).finish() == [broken]
    assert "Cut off" in signed_in.get("/studies/class/texts/").text


def test_homework_goes_on_after_the_pool_is_full_and_stops_at_the_limit(make_study):
    study = make_study(ballots_per_text=1, texts_per_student=2)
    assert [len(Student(study).finish()) for _ in range(3)] == [2, 2, 2]
    assert ballot_counts(study) == [2, 2, 2]


def test_homework_that_just_fits_fills_every_text(make_study):
    study = make_study(ballots_per_text=2, texts_per_student=2)
    students = [Student(study) for _ in range(3)]
    for student in students * 2:
        student.vote()
    assert ballot_counts(study) == [2, 2, 2]


def test_homework_waits_while_places_are_only_leased(make_study):
    study = make_study([make_text()], ballots_per_text=1, texts_per_student=1)
    first, second = Student(study), Student(study)
    assert second.answer["status"] == "waiting"
    first.vote()
    assert second.next().json()["status"] == "voting"
