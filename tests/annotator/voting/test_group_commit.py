import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection
from django.utils import translation

from annotator.db.transactions import WHOLE_SITE, writing
from annotator.errors import RefusalError
from annotator.models import Study
from annotator.voting import group_commit
from benchmarks.waiting import wait_for

pytestmark = pytest.mark.django_db(transaction=True)


def together(*actions):
    """Have the actions wait for one turn, the last of them in Japanese."""

    def request(action):
        with translation.override("ja" if action is actions[-1] else "en"):
            try:
                return group_commit.commit(WHOLE_SITE, action)
            except Exception as error:
                return type(error)
            finally:
                connection.close()

    queue = group_commit._queue_for(WHOLE_SITE)
    with ThreadPoolExecutor(len(actions)) as pool, queue.turn:
        answers = []
        for action in actions:
            answers.append(pool.submit(request, action))
            wait_for(lambda: len(queue.waiting) == len(answers), pause=0.01)
    return [answer.result() for answer in answers]


def storing(name, then=None):
    def action():
        Study.objects.create(name=name)
        if then:
            raise then
        return translation.get_language()

    return action


def stored():
    return list(Study.objects.values_list("name", flat=True))


def test_a_refused_request_is_undone_alone_and_each_keeps_its_language():
    answers = together(storing("a"), storing("b", then=RefusalError("no")), storing("c"))
    assert answers == ["en", RefusalError, "ja"]
    assert stored() == ["a", "c"]


def test_submitted_actions_need_no_waiting_thread_and_each_refusal_is_undone_alone():
    refused = {1, 2, 7, 19}
    actions = [storing(f"{n:02}", RefusalError("no") if n in refused else None) for n in range(20)]
    with ThreadPoolExecutor(1) as pool:
        with group_commit._queue_for(WHOLE_SITE).turn:
            outcomes = [group_commit.submit(WHOLE_SITE, action, "ja", pool) for action in actions]
        assert {n for n, outcome in enumerate(outcomes) if outcome.exception(20)} == refused
        pool.submit(lambda: connection.close())
    assert outcomes[0].result() == "ja"
    assert stored() == [f"{n:02}" for n in range(20) if n not in refused]


def test_a_refusal_of_the_first_request_costs_the_others_nothing():
    answers = together(storing("a", then=RefusalError("no")), storing("b"), storing("c"))
    assert answers == [RefusalError, "en", "ja"]
    assert stored() == ["b", "c"]


def test_if_the_transaction_fails_nobody_is_acknowledged():
    answers = together(storing("a"), storing("b", then=OperationalError()), storing("c"))
    assert answers == [OperationalError] * 3
    assert stored() == []


def test_what_a_writer_has_read_stays_true_until_it_commits():
    pk = Study.objects.create(name="class", ballots_per_text=0).pk

    def add_one(number):
        with writing(pk if number % 3 else WHOLE_SITE):
            study = Study.objects.get()
            time.sleep(0.02)
            Study.objects.update(ballots_per_text=study.ballots_per_text + 1)
        connection.close()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(add_one, range(8)))
    assert Study.objects.get().ballots_per_text == 8
