"""Check texts: handed out like any other, and compared with their reference.

A check is a retired text that the study's procedure lists, so it is in no result or export. Its
ballots are excluded too, and so stay out even if the text is restored.
"""

import random
from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db.models import QuerySet

from annotator.models import Annotator, Ballot, Reference, Study, Text
from annotator.models.counts import mark_stale, recount
from annotator.models.participants import Procedure


def check_texts(study: Study) -> QuerySet[Text]:
    return study.all_texts.filter(retired=True, key__in=Procedure.of(study).check_texts)


def is_check(study: Study, text: Text) -> bool:
    return text.retired and not text.staged and text.key in Procedure.of(study).check_texts


def choose_checks(study: Study, keys: Collection[str]) -> None:
    """Retire the new checks and restore the former ones. Call it before the procedure is saved."""
    new = study.texts.filter(key__in=keys)
    former = check_texts(study).exclude(key__in=keys)
    mark_stale(*{text.genre_id for text in [*new, *former]})
    former.update(retired=False)
    new.update(retired=True)


def due_check(annotator: Annotator, *, last_chance: bool = False) -> Text | None:
    """Return a check if its turn has come, or if there is no other text to wait for it.

    The turns and the texts follow from the participant's key, so asking again gives the same.
    """
    study = annotator.study
    if not (count := Procedure.of(study).checks):
        return None
    texts, rng = list(check_texts(study).order_by("number")), random.Random(annotator.key)
    total = max(study.texts_per_student or study.texts.count(), count)
    turns = rng.sample(range(total), count)
    rng.shuffle(texts)
    done = set(annotator.ballots.filter(round__kind="first").values_list("text", flat=True))
    due = count if last_chance else sum(turn <= len(done) for turn in turns)
    if sum(text.pk in done for text in texts) >= due:
        return None
    had = {*annotator.ballots.values_list("text"), *annotator.flags.values_list("text")}
    return next((text for text in texts if (text.pk,) not in had), None)


def set_aside(annotator: Annotator, ballot_id: int) -> Ballot.State:
    """Exclude a ballot on a check, and return its state."""
    annotator.ballots.filter(pk=ballot_id).update(excluded=True)
    recount([annotator])
    return Ballot.State(annotator.ballots.get(pk=ballot_id).state)


def check_results(study: Study, annotators: Iterable[Annotator]) -> dict[int, list[bool]]:
    """Say, by annotator, whether they passed each check that they have done."""
    references = Reference.objects.filter(text__in=check_texts(study))
    right = {row.text_id: set(row.positions) for row in references if row.positions}
    picks: dict[tuple[int, int], set[int]] = defaultdict(set)
    ballots = Ballot.objects.filter(annotator__in=annotators, text__in=right).order_by("pk")
    for annotator, text, position in ballots.values_list("annotator", "text", "votes__position"):
        picks[annotator, text].add(position)
    results, percent = defaultdict(list), Procedure.of(study).pass_percent
    for (annotator, text), own in picks.items():
        most = min(len(own), len(right[text]))
        results[annotator].append(100 * len(own & right[text]) >= percent * most)
    return results
