from summarizer.checkpoints import watching
from summarizer.threads import in_threads


def test_results_keep_their_order_and_a_named_stage_reports_its_share():
    seen = []
    with watching(lambda stage, share: seen.append((stage, share))):
        assert in_threads(abs, [-1, -2, -3, -4], 3, "signs") == [1, 2, 3, 4]
        in_threads(abs, [-1, -2], 2)
    assert seen == [("signs", share) for share in (0.25, 0.5, 0.75, 1)]
