"""Finding a study by its name or its join code."""

import unicodedata
from difflib import get_close_matches
from http import HTTPStatus

from django.utils.translation import gettext as _

from annotator.db import sql
from annotator.errors import RefusalError
from annotator.models import Group, Study


def clean_name(name: str) -> str:
    """Return a study's name as it is stored, or refuse one that could not stand in a URL."""
    name = unicodedata.normalize("NFC", name).strip()
    unprintable = any(unicodedata.category(character) in ("Cc", "Cs") for character in name)
    if not name.strip(".") or len(name) > 100 or "/" in name or unprintable:
        raise RefusalError(_("A study's name needs 1 to 100 characters and no slash."))
    return name


def study_named(name: str) -> Study:
    if study := Study.objects.filter(name=clean_name(name)).first():
        return study
    names = list(Study.objects.values_list("name", flat=True))
    known = ", ".join(get_close_matches(name, names, 5) or names[:10])
    hint = f" Did you mean: {known}?" if known else ""
    raise RefusalError(f'There is no study named "{name}".{hint}', HTTPStatus.NOT_FOUND)


def check_genre(study: Study, genre: str | None) -> None:
    """Refuse a genre that is named but that the study lacks."""
    if genre and not study.genres.filter(name=genre).exists():
        raise RefusalError(f'There is no genre "{genre}".', HTTPStatus.NOT_FOUND)


def as_typed(code: str) -> str:
    """Reduce a code or a student number to what is the same however it is typed."""
    # The long-vowel mark is what a Japanese keyboard gives for a hyphen.
    plain = unicodedata.normalize("NFKC", code[:200]).replace("ー", "")
    return "".join(filter(str.isalnum, plain)).upper()[:100]


def place_with_code(code: str) -> tuple[Study, Group | None]:
    """Return the study that a join code admits to, with the group if the code is a group's own."""
    if study := sql.first(Study, "WHERE join_code = %s", as_typed(code)):
        return study, None
    if found := sql.first_with(Group, Study, "WHERE this.join_code = %s", as_typed(code)):
        group, study = found
        group.study = study
        return study, group
    message = _("No study has this code. Check it with your teacher.")
    raise RefusalError(message, HTTPStatus.NOT_FOUND)
