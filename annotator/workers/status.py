"""Whether the workers are alive and keeping up."""

from typing import Any

from django.db.models import Min
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.models import Heartbeat, Job, Queue, Task


def worker_trouble() -> str:
    """Say why a queue has no working worker, or nothing if both have one."""
    beats = list(Heartbeat.objects.order_by("seen"))
    causes = (_trouble([beat for beat in beats if beat.queue == queue]) for queue in Queue)
    return next(filter(None, causes), "")


def _trouble(beats: list[Heartbeat]) -> str:
    if alive := [beat for beat in beats if beat.is_alive]:
        cut_off = all(beat.trouble for beat in alive)
        return _("The workers cannot reach their broker. Their log shows why.") if cut_off else ""
    if not beats or (beat := beats[-1]).exit_status is None:
        return _("No worker is answering. It may be starting, or it was never started.")
    if beat.exit_status < 0:
        message = _("The worker was killed by signal %(number)d, as happens when memory runs out.")
    else:
        message = _("The worker stopped with status %(number)d. The site's terminal shows why.")
    return message % {"number": abs(beat.exit_status)}


def site_status() -> dict[str, Any]:
    now, stale, trouble = timezone.now(), Job.stale_rankings(), worker_trouble()
    since = stale.aggregate(first=Min("due_since"))["first"] or now
    failing = [
        {
            "study": job.genre.study.name,
            "genre": job.genre.name,
            "method": job.method,
            "kind": job.kind,
            "error": job.error,
            "given_up": job.attempts >= job.MAX_ATTEMPTS and not job.claim,
        }
        for job in Job.pending().exclude(error="").select_related("genre__study").order_by("pk")
    ]
    return {
        "ok": not (trouble or failing),
        "trouble": trouble,
        "workers": {beat.worker: beat.jobs for beat in Heartbeat.objects.all() if beat.is_alive},
        "stale_jobs": stale.count(),
        "stale_seconds": round((now - since).total_seconds()),
        "unfinished_tasks": Task.pending().filter(parent=None).count(),
        "failing_jobs": failing,
    }
