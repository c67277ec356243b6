import os
import threading

import pytest

from summarizer.runtime.checkpoints import watching
from summarizer.runtime.threads import default_threads, in_threads


def test_results_keep_their_order_and_a_named_stage_reports_its_share():
    seen = []
    with watching(lambda stage, share: seen.append((stage, share))):
        assert in_threads(abs, [-1, -2, -3, -4], 3, "signs") == [1, 2, 3, 4]
        in_threads(abs, [-1, -2], 2)
    assert seen == [("signs", share) for share in (0.25, 0.5, 0.75, 1)]


def test_omp_num_threads_of_one_keeps_the_work_in_the_calling_thread(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert set(in_threads(lambda _: threading.get_ident(), range(9), None)) == {
        threading.get_ident()
    }


@pytest.mark.parametrize("value", ["", "0", "many", "9999", "9999,1"])
def test_other_values_leave_the_usable_cores(monkeypatch, value):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    cores = default_threads()
    monkeypatch.setenv("OMP_NUM_THREADS", value)
    assert default_threads() == cores


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs CPU affinity")
def test_cpu_affinity_limits_the_threads():
    cpus = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cpus)})
    try:
        assert default_threads() == 1
    finally:
        os.sched_setaffinity(0, cpus)
