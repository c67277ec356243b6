"""What is going on in a study just now."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.dashboard.genres import GenreResult
from annotator.hosting.address import link
from annotator.models import Annotator, Heartbeat, Study

READING_TIME = timedelta(minutes=10)  # after which someone who holds a text has probably left


def progress(study: Study, genres: list[GenreResult]) -> dict[str, Any]:
    """Count toward the goal only the ballots that a text still wanted."""
    wanted = study.ballots_per_text
    return {
        "study": study,
        "join_link": link("vote", study.join_code),
        "ballots": sum(genre.ballots for genre in genres),
        "filled": sum(int(genre.tallies.ballots.clip(max=wanted).sum()) for genre in genres),
        "wanted": sum(genre.texts for genre in genres) * wanted,
    }


def voting_now(study: Study) -> QuerySet[Annotator]:
    recent = study.leases.filter(created__gt=timezone.now() - READING_TIME)
    readers = study.annotators.filter(pk__in=recent.values("annotator")).order_by("pk")
    return readers if study.is_open else readers.none()


def worker_trouble() -> str:
    """Say why no worker is working, or nothing if one is."""
    beats = list(Heartbeat.objects.order_by("seen"))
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
