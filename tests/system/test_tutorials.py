"""The tutorials name real controls, and their commands and code print what they show."""

import re
import shlex
import subprocess
from pathlib import Path
from textwrap import dedent

import pytest
from babel.messages.pofile import read_po

pytestmark = pytest.mark.sqlite

ROOT = Path(__file__).parents[2]
TUTORIALS = {
    page.name: page.read_text(encoding="utf-8") for page in ROOT.glob("docs/tutorials/*.md")
}
FORMATS = {"SVG", "CSV", "LaTeX"}  # labels that are not translated
OPEN_DEMO = """
from annotator.server.setup import prepare_site
from annotator.texts.demo import open_demo
prepare_site(); open_demo()
"""


@pytest.mark.smoke
@pytest.mark.parametrize("name", sorted(TUTORIALS))
def test_what_is_bold_is_a_label_in_that_language(name):
    with (ROOT / "annotator/locale/ja/LC_MESSAGES/django.po").open("rb") as file:
        messages = [message for message in read_po(file) if not message.pluralizable]
    labels = {message.string if name.endswith(".ja.md") else message.id for message in messages}
    labels = {label.replace("%(name)s", "admin") for label in labels} | FORMATS
    bold = re.findall(r"\*\*(.+?)\*\*", TUTORIALS[name], re.DOTALL)
    assert [label for label in bold if " ".join(label.split()) not in labels] == []


def follow(name, site, capsys):
    """Run a tutorial's blocks in order. A block of text is what the one before it prints."""
    names, printed = {}, ""
    for language, block in re.findall(r"```(\w+)\n(.*?) *```", TUTORIALS[name], re.DOTALL):
        if language == "python":
            exec(dedent(block), names)
            printed = capsys.readouterr().out
        elif language == "sh":  # the lines that install and start are the test's own set-up
            for arguments in re.findall(r"^ *sumvote (.*)", block, re.MULTILINE):
                command = f"{shlex.join(site.command)} {arguments}"
                printed = subprocess.check_output(
                    command, shell=True, env=site.environment, text=True
                )
        else:
            assert printed == dedent(block)


def test_the_commands_and_code_give_the_results_that_are_promised(site, monkeypatch, capsys):
    monkeypatch.chdir(site.folder)
    site.run("shell", "--command", OPEN_DEMO)
    follow("python.md", site, capsys)
    Path("votes.jsonl").unlink()
    follow("paper.md", site, capsys)
    assert "Share of votes" in Path("dov.html").read_text(encoding="utf-8")
    tables = Path("tables.tex").read_text(encoding="utf-8")
    assert all(word in tables for word in (r"\begin{table}", "editorial", "lexrank", "human"))
