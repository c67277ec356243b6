"""Whatever the teacher and the students do, in whatever order, students vote blind."""

from collections import Counter, defaultdict
from contextlib import suppress

from django.db import transaction
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from annotator.errors import RefusalError
from annotator.models import Reference, Round, Vote
from annotator.rounds import changes
from annotator.studies.changes import change_settings
from tests.annotator.helpers import Student, let_leases_run_out

TEACHER = "lesson lesson homework reveal reveal close start move move wait shut reopen".split()
STUDENT = "join vote vote vote try try look look".split()
SECRETS = {"votes", "ballots", "reference", "notes"}


def secrets_in(answer):
    """Yield each object in an answer that holds votes or a reference."""
    if isinstance(answer, dict) and SECRETS & answer.keys():
        yield answer
    elif isinstance(answer, dict | list):
        for part in answer.values() if isinstance(answer, dict) else answer:
            yield from secrets_in(part)


class Course:
    """Acts on a study, and keeps its own account of who may have seen what."""

    def __init__(self, study):
        self.study, self.texts = study, list(study.texts.all())
        self.groups = [None, *(study.groups.create(name=name) for name in "AB")]
        for text in self.texts:
            Reference.objects.create(text=text, positions=[3, 4], notes={"3": "Why"})
        self.group_of, self.seen, self.version = {}, defaultdict(set), 0
        self.reveals = {}  # by round: its group, its texts, and its class's votes on each
        self.rounds = {}  # by round: its group and its texts
        self.closed = False
        for group in self.groups:
            self.join(group)

    def join(self, group):
        student = Student(group or self.study)
        self.group_of[student] = group
        self.check(student, student.answer)

    def picks(self):
        picks = defaultdict(set)
        for who, text, position in Vote.objects.values_list(
            "ballot__annotator", "ballot__text", "position"
        ):
            picks[who, text].add(position)
        return picks

    def check(self, student, answer):
        for group, texts, _votes in self.reveals.values():
            if group in (None, self.group_of[student]):
                self.seen[student] |= texts
        for shown in secrets_in(answer):
            text = shown["text"]["id"]
            if shown["round"] in self.reveals:
                assert text in self.seen[student]
                votes = self.reveals[shown["round"]][2][text]
                assert shown["votes"] == [votes[n] for n in range(12)]
            else:  # the study's own comparison, of their own texts while it is closed
                assert self.closed
                assert shown["positions"]
                self.seen[student].add(text)
        if isinstance(answer, dict) and answer.get("text"):
            assert answer["text"]["id"] not in self.seen[student]

    def reveal(self, round):
        changes.reveal(round)
        group, texts = self.rounds[round.pk]
        members = [s for s, own in self.group_of.items() if group in (None, own)]
        picks, ids = self.picks(), [student.annotator.pk for student in members]
        votes = {text: Counter(n for pk in ids for n in picks[pk, text]) for text in texts}
        if round.pk not in self.reveals:
            self.reveals[round.pk] = (group, texts, votes)
            for student in members:
                self.seen[student] |= texts

    def teach(self, action, student, text, group, round):
        groups = [group] if group else []
        if action == "lesson":
            self.rounds[changes.start_lesson(self.study, text, groups).pk] = (group, {text.pk})
            self.closed = self.study.first_round.revealed_at is not None
        elif action == "homework":
            texts = [other for other in self.texts if other != text]
            round = changes.save(Round(study=self.study, kind="homework"), texts, groups)
            self.rounds[round.pk] = (group, {other.pk for other in texts})
            changes.start(round)
        elif action == "move":
            student.row.update(group=group)
            self.group_of[student] = group
        elif action in ("shut", "reopen"):
            change_settings(self.study, state="closed" if action == "shut" else "open", reveal=True)
            self.closed |= action == "shut"
        elif action == "wait":
            let_leases_run_out()
        elif round:
            {"reveal": self.reveal, "close": changes.close, "start": changes.start}[action](round)

    def attend(self, action, student, text, group):
        if action == "join":
            self.study.refresh_from_db()
            if self.study.is_open:
                self.join(group)
        elif action == "look":
            for path in ("comparison", "next?seen=0", "student"):
                self.check(student, student.client.get(f"/api/{path}").json())
        else:
            if action == "vote":
                self.check(student, student.next().json())
            self.version += 1
            on = student.text["id"] if action == "vote" and student.text else text.pk
            picks = [self.version % 11, 11]
            self.check(student, student.vote(picks, on=on, version=self.version).json())

    def act(self, action, who, which, where):
        students, rounds = list(self.group_of), list(self.rounds)
        student, text, group = students[who % len(students)], self.texts[which], self.groups[where]
        round = Round.objects.get(pk=rounds[-1 - who % len(rounds)]) if rounds else None
        before = self.picks()
        if action in STUDENT:
            self.attend(action, student, text, group)
        else:
            with suppress(RefusalError), transaction.atomic():
                self.teach(action, student, text, group, round)
        after = self.picks()
        for student, texts in self.seen.items():
            pk = student.annotator.pk
            assert [after[pk, text] for text in texts] == [before[pk, text] for text in texts]


def script(steps):
    return [(word, *map(int, numbers)) for word, numbers in map(str.split, steps.split(","))]


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(
        st.tuples(
            st.sampled_from(TEACHER + STUDENT * 2),
            st.integers(0, 5),
            st.integers(0, 2),
            st.integers(0, 2),
        ),
        min_size=20,
        max_size=40,
    )
)
@example(script("lesson 001, vote 100, reveal 000, move 102, lesson 002, try 100, look 100"))
@example(script("lesson 001, reveal 000, move 201, look 200, move 202, lesson 002, vote 200"))
@example(script("lesson 001, reveal 000, join 001, move 302, homework 022, vote 300, vote 300"))
@example(script("vote 000, shut 000, look 000, reopen 000, lesson 000, try 000"))
def test_nobody_sees_votes_before_their_reveal_or_changes_a_ballot_after_it(make_study, actions):
    with transaction.atomic():
        course = Course(make_study())
        for action in actions:
            course.act(*action)
        for text in course.study.texts.all():
            assert text.taken == text.ballots.count() + text.leases.exclude(held_until=None).count()
        transaction.set_rollback(True)
