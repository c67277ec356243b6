import json
from importlib import import_module

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.management import base
from annotator.models import Ballot, Study, Task, Text
from annotator.texts.preview import preview
from annotator.workers.submitting import clean_up
from tests.annotator.helpers import export_lines, work
from tests.annotator.texts.test_uploads import upload
from tests.samples import make_text

TALLY = "sentence,room,ann,bob\nIt <b>froze.,East,1,0\nWe skated.,East,0,1\nIt thawed.,East,1,1\n"


@pytest.fixture
def send(study, signed_in):
    """Upload on the page. Returns a function that presses a button on the preview."""

    def send(files):
        sent = [SimpleUploadedFile(name, content.encode()) for name, content in files.items()]
        page = signed_in.post("/studies/class/imports/", {"files": sent}).url

        def press(*button, times=1, **fields):
            form = {"round": Task.objects.get().request.get("round", 0), **fields}
            for _ in range(times if button else 0):
                signed_in.post(f"{page}answer/", {button[0]: "", **form})
            work()
            clean_up()
            return signed_in.get(page, follow=True).text

        return press

    return send


def test_an_upload_is_shown_first_and_added_once_it_is_confirmed(study, send):
    press = send({"a.csv": TALLY, "b.jpg": ""})
    page = press()
    shown = [
        "texts 1, sentences 3, ballots 2",
        "It &lt;b&gt;froze.",
        "b.jpg: left out",
        "&quot;room",
    ]
    assert all(part in page for part in shown)
    assert study.texts.count() == 3
    assert "Texts added: 1. Ballots added: 2." in press("confirm", times=2)
    assert json.loads(export_lines(study)[-1])["ballots"] == {"ann": [0, 2], "bob": [1, 2]}


def test_a_changed_meaning_is_previewed_before_it_can_be_confirmed(study, send):
    press = send({"a.csv": TALLY, "b.csv": TALLY.replace("It", "All")})
    assert press().count('<select id="column-') == 4  # tables that are alike are listed once
    assert "cannot mean" in press("update", **{"column-1": "excluded"})
    changed = {"column-1": "ignore", "column-2": "marks", "column-3": "ignore"}
    assert "may hold votes" in press("confirm", **changed)
    assert "ballots 2, annotators 1" in press("choice", choice="ann=marks")
    assert "out of date" in press("confirm", round=0)
    assert not Ballot.objects.exists()
    press("confirm")
    assert set(Ballot.objects.values_list("annotator__key", flat=True)) == {"ann"}


def test_the_api_goes_straight_on_or_names_the_options(study, staff):
    files = {"a.csv": TALLY.encode()}
    assert upload(staff, files, "class", dry_run=True)["preview"]["ballots"] == 2
    assert not Ballot.objects.exists()
    asked = upload(staff, files, column=["bob=ignore"])
    assert (asked["state"], asked["choices"]) == ("asking", ["ann=marks", "ann=ignore"])
    done = upload(staff, files)
    assert (done["ballots"], done["notes"]) == (2, ['a.csv: left out ("room")'])
    assert done["tables"][0]["columns"]["bob"]["meaning"] == "marks"


def test_a_dry_run_shows_the_preview_and_makes_no_study(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(base, "prepare_site", lambda: None)  # the tests' database is ready
    (file := tmp_path / "a.csv").write_text(TALLY)
    call_command("import", file, "--study=new", "--dry-run")
    printed = capsys.readouterr()
    assert "1 text and 2 ballots." in printed.out
    assert "bob:\n     2. We skated.\n     3. It thawed." in printed.out
    assert 'left out ("room")' in printed.err
    with pytest.raises(CommandError, match="Use --column with one of: ann=marks, ann=ignore"):
        call_command("import", file, "--study=new", "--column=bob=ignore")
    assert not Study.objects.exists()
    call_command("import", file, "--study=new", "--json")
    assert json.loads(capsys.readouterr().out)["join_code"] == Study.objects.get().join_code


def test_a_pasted_text_without_a_title_is_listed_by_its_opening_words(study, signed_in):
    pasted = "The ferry left an hour late because of the thick fog. Nobody minded."
    signed_in.post("/studies/class/imports/", {"text": pasted})
    work()
    opening = ">The ferry left an hour late because of …<"
    assert opening in signed_in.get("/studies/class/texts/").text
    assert "title" not in json.loads(export_lines(study)[-1])
    stored = dict(Text.objects.values_list("pk", "opening"))
    Text.objects.update(opening="")
    import_module("annotator.migrations.0007_openings").fill_openings(apps, None)
    assert dict(Text.objects.values_list("pk", "opening")) == stored


def test_previewing_ballots_takes_no_query_for_each_text(make_study):
    def queries(count):
        study = make_study([make_text(seed=n) for n in range(count)], f"of {count}")
        voted = [make_text(seed=n, ballots={"a": [0]}) for n in range(count)]
        with CaptureQueriesContext(connection) as made:
            assert preview(study, voted, None)["ballots"] == count
        return len(made)

    assert queries(1) == queries(8)
