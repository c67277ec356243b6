import gettext
import subprocess
import sys
from pathlib import Path
from shutil import copytree, ignore_patterns, which

import pytest
from babel.messages.pofile import read_po
from django.conf import settings
from django.core.management import call_command

CATALOGUE = Path("annotator/locale/ja/LC_MESSAGES/django.po")


def messages(root):
    with (root / CATALOGUE).open("rb") as file:
        return [message for message in read_po(file) if message.id]


def test_the_migrations_match_the_models():
    call_command("makemigrations", check=True, dry_run=True)


def test_the_compiled_japanese_is_complete_and_fresh():
    compiled = gettext.translation("django", settings.LOCALE_PATHS[0], ["ja"])
    for message in messages(settings.CODE_DIR):
        if message.pluralizable:
            assert compiled.ngettext(*message.id, 1) == message.string[0]
        elif message.context:
            assert compiled.pgettext(message.context, message.id) == message.string
        else:
            assert compiled.gettext(message.id) == message.string


@pytest.mark.skipif(not which("xgettext"), reason="needs gettext")
def test_the_catalogue_holds_every_string_of_the_interface(tmp_path):
    for folder in ("annotator", "summarizer", "templates"):
        copytree(settings.CODE_DIR / folder, tmp_path / folder, ignore=ignore_patterns("*.po"))
    (tmp_path / CATALOGUE).parent.mkdir(exist_ok=True)
    (tmp_path / "locale").symlink_to("annotator/locale")
    command = [sys.executable, "-m", "django", "makemessages", "--locale", "ja"]
    subprocess.run(command, cwd=tmp_path, check=True, env={"PATH": Path(which("xgettext")).parent})
    assert {m.id for m in messages(tmp_path)} == {m.id for m in messages(settings.CODE_DIR)}
