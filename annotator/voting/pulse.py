"""Two stamps that tell a phone whether to ask for its work again.

They are the same for all of a study's students, so the gateway answers most polls from memory.
"""

from django.utils import timezone

from annotator.db import sql
from annotator.models import Study
from annotator.tokens import digest

ROUNDS = """
    SELECT id, closed, opens_at <= %s, closes_at <= %s, revealed_at IS NULL, version,
        CASE WHEN kind = 'lesson' AND NOT closed THEN (
            SELECT MAX(text.version) FROM annotator_round_texts JOIN annotator_text text
            ON text.id = text_id WHERE round_id = annotator_round.id AND NOT retired
        ) END
    FROM annotator_round WHERE study_id = %s ORDER BY id
"""
ACTIVITY = """
    SELECT (SELECT SUM(revision) FROM annotator_genre WHERE study_id = %s),
        (SELECT COUNT(*) FROM annotator_lease WHERE study_id = %s AND held_until > %s),
        COUNT(token_digest), SUM(id * group_id)
    FROM annotator_annotator WHERE study_id = %s
"""


def rounds_stamp(study: Study) -> str:
    """Changes when the study or one of its rounds opens, closes, is edited or is revealed.

    So it does when a running lesson's text is edited or retired.
    """
    now = timezone.now()
    rounds = sql.run(ROUNDS, now, now, study.pk)
    return _stamp(study.state, study.is_past_closing, study.reveal, rounds)


def activity_stamp(study: Study) -> str:
    """Changes with whatever else could give a waiting student work."""
    settings = [getattr(study, field.attname) for field in study._meta.concrete_fields]
    return _stamp(settings, sql.run(ACTIVITY, study.pk, study.pk, timezone.now(), study.pk))


def _stamp(*state: object) -> str:
    return digest(repr(state))[:12]
