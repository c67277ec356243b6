"""Two stamps that tell a phone whether to ask for its work again.

They are the same for all of a study's students, so the gateway answers most polls from memory.
"""

from django.db.models import Count, F, Sum
from django.utils import timezone

from annotator.db import sql
from annotator.models import Study
from annotator.tokens import digest

ROUNDS = """
    SELECT id, closed, opens_at <= %s, closes_at <= %s, revealed_at IS NULL, version
    FROM annotator_round WHERE study_id = %s ORDER BY id
"""


def rounds_stamp(study: Study) -> str:
    """Changes when the study or one of its rounds opens, closes, is edited or is revealed."""
    now = timezone.now()
    rounds = sql.run(ROUNDS, now, now, study.pk)
    return _stamp(study.state, study.is_past_closing, study.reveal, rounds)


def activity_stamp(study: Study) -> str:
    """Changes with whatever else could give a waiting student work."""
    return _stamp(
        [getattr(study, field.attname) for field in study._meta.concrete_fields],
        study.revision,
        study.leases.filter(held_until__gt=timezone.now()).count(),
        study.annotators.aggregate(Count("token_digest"), groups=Sum(F("pk") * F("group"))),
    )


def _stamp(*state: object) -> str:
    return digest(repr(state))[:12]
