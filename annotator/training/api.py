"""The endpoint that a monitor watches."""

from typing import Any

from django.db.models import Min
from django.http import HttpRequest
from django.utils import timezone
from ninja import Router
from ninja.errors import AuthorizationError

from annotator.accounts.access import STAFF, user_of
from annotator.dashboard.status import worker_trouble
from annotator.models import Heartbeat, Task
from annotator.training import jobs
from annotator.transactions import snapshot

router = Router(auth=STAFF, tags=["Monitoring"])


@router.get("/status")
def status(request: HttpRequest) -> dict[str, Any]:
    """Get the state of the workers and their work. For administrators."""
    if not user_of(request).is_superuser:
        raise AuthorizationError
    with snapshot():
        now, stale = timezone.now(), jobs.stale()
        since = stale.aggregate(first=Min("due_since"))["first"] or now
        failing = [
            {
                "study": job.genre.study.name,
                "genre": job.genre.name,
                "method": job.method,
                "fold": job.fold,
                "error": job.error,
                "given_up": job.attempts >= jobs.MAX_ATTEMPTS and not job.claim,
            }
            for job in stale.exclude(error="").select_related("genre__study").order_by("pk")
        ]
        trouble = worker_trouble()
        return {
            "ok": not (trouble or failing),
            "trouble": trouble,
            "workers": {b.worker: b.jobs for b in Heartbeat.objects.all() if b.is_alive},
            "stale_jobs": stale.count(),
            "stale_seconds": round((now - since).total_seconds()),
            "unfinished_tasks": Task.objects.filter(state__in=Task.UNFINISHED).count(),
            "failing_jobs": failing,
        }
