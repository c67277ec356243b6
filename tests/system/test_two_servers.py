from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.site import Site, hold_class
from summarizer import write_corpus
from tests.samples import make_text


@pytest.mark.postgresql
def test_two_web_servers_on_one_database_hand_out_exact_quotas(site, tmp_path_factory):
    other = Site(tmp_path_factory.mktemp("other"))
    other.environment |= {name: site.environment[name] for name in ("DATABASE_URL", "REDIS_URL")}
    write_corpus([make_text(seed=n) for n in range(30)], corpus := site.folder / "texts.jsonl")
    codes = {name: site.add_study(name, corpus) for name in ("a", "b")}
    options = ("--no-worker", "--processes", "1")
    with site.serving(*options), other.serving(*options), ThreadPoolExecutor(4) as pool:
        halves = [pool.submit(hold_class, s, c, 12) for s in (site, other) for c in codes.values()]
        sent = Counter(pk for half in halves for student in half.result() for pk in student.sent)
        stored = {row["id"]: row["ballots"] for n in codes for row in other.results(n, "texts")}
    assert all(any(student.sent for student in half.result()) for half in halves)
    assert sent == stored
    assert list(stored.values()) == [7] * 60
