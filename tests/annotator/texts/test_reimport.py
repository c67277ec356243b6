"""Importing into a study that has been worked on, or is being worked on."""

import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.models import Annotator, Ballot, Study
from annotator.students.withdrawal import withdraw
from annotator.texts import importing, uploads
from tests.annotator.helpers import Student, export_lines, work
from tests.annotator.texts.test_uploads import edit, upload
from tests.samples import make_text, voted_texts

FILES = {
    f"{name}.txt": f"By our staff.\n\nThe {name} opened. It was full. Nobody left.".encode()
    for name in ("bridge", "harbour", "market")
}


@pytest.fixture
def again(staff):
    def again(files=FILES, **options):
        return upload(staff, files, "class", language="en", **options)

    return again


@pytest.fixture
def mended(again, signed_in):
    """A byline is dropped, a split mended, one text voted on and one retired."""
    again()
    study = Study.objects.get()
    edit(signed_in, study, "drop:0")
    edit(signed_in, study, "merge:0")
    Student(study).vote([0])
    last = study.texts.latest("number")
    signed_in.post("/studies/class/texts/change/", {"change": "retire", "text": last.pk})
    return study


@pytest.mark.parametrize("options", [{}, {"same_id": "add"}, {"same_id": "replace"}])
def test_a_file_that_was_imported_before_changes_nothing(mended, again, options):
    before = export_lines(mended), mended.revision
    outcome = again(**options)
    assert [outcome[key] for key in ("state", "texts", "unchanged")] == ["done", 0, 3]
    assert (export_lines(mended), mended.revision) == before


def test_a_changed_file_keeps_the_stored_text_and_is_counted(mended, again, signed_in):
    before = export_lines(mended)
    outcome = again(FILES | {"market.txt": b"It is shut now.", "new.txt": b"This is new."})
    assert (outcome["texts"], outcome["unchanged"], outcome["kept"]) == (1, 2, ["market"])
    assert export_lines(mended)[:-1] == before
    page = f"/studies/class/imports/{outcome['id']}/"
    assert "1 text differs from the stored one" in signed_in.get(page, follow=True).text
    signed_in.post(f"{page}answer/", {"choice": "replace"})
    work()
    market = mended.all_texts.get(key="market")
    assert (market.sentences.get().content, market.retired) == ("It is shut now.", True)


def test_ballots_on_the_old_split_are_never_stored_against_the_new(make_study, signed_in, again):
    study = make_study([make_text()])
    old = json.loads(export_lines(study)[0]) | {"ballots": {"a": [5]}}
    edit(signed_in, study, "merge:0")
    outcome = again({"old.jsonl": json.dumps(old).encode()})
    assert "other sentences" in outcome["error"]
    assert not Ballot.objects.exists()


def test_a_second_click_in_the_editor_changes_nothing(make_study, signed_in):
    study = make_study([make_text(12)])
    path = f"/studies/class/texts/{study.texts.get().pk}/edit/"
    for _ in range(2):
        assert signed_in.post(path, {"change": "merge:0", "version": 0}).status_code == 302
    assert study.texts.get().length == 11


def test_editing_does_not_wait_for_an_import(make_study, signed_in, monkeypatch):
    study = make_study([make_text(12)])
    monkeypatch.setattr(importing, "site_lock", None)
    assert sum(map(len, edit(signed_in, study, "merge:0")[0]["paragraphs"])) == 11


def test_an_upload_follows_a_study_that_is_renamed_meanwhile(study, staff, monkeypatch):
    def read_and_rename(*arguments, **named):
        Study.objects.update(name="renamed")
        return read(*arguments, **named)

    read = uploads.read_sources
    monkeypatch.setattr(uploads, "read_sources", read_and_rename)
    staff.post("/api/studies/class/imports", {"files": SimpleUploadedFile("a.txt", b"One. Two.")})
    work()
    assert [(s.name, s.texts.count()) for s in Study.objects.all()] == [("renamed", 4)]


def test_an_earlier_export_does_not_bring_back_who_withdrew(make_study, staff, again):
    study = make_study([make_text(ballots={"leaver": [3], "stayer": [4]})])
    student = Student(study)
    student.vote()
    earlier = {"earlier.jsonl": export_lines(study)[0].encode()}
    withdraw(Annotator.objects.exclude(key="stayer"))
    assert again(earlier)["withdrawn"] == 2
    assert list(study.annotators.values_list("key", flat=True)) == ["stayer"]
    upload(staff, earlier, "copy")  # where "leaver" may be someone else, but a student's id is not
    copied = Annotator.objects.filter(study__name="copy").values_list("key", flat=True)
    assert set(copied) == {"leaver", "stayer"}


def test_imported_ballots_of_a_student_who_declined_do_not_count(make_study):
    study = make_study(consent_text="May we?")
    student = Student(study)
    student.consent(False)
    ballots = {student.annotator.key: [1]}
    make_study([make_text(seed=0, ballots=ballots), make_text(seed=9, ballots=ballots)])
    assert set(Ballot.objects.values_list("state", "text__taken")) == {("private", 0)}


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("after", [100, 150], ids=["while staging", "before publishing"])
def test_a_withdrawal_during_an_import_leaves_their_ballots_out(make_study, after):
    texts = voted_texts(151, voters=2)
    study, staged = make_study(texts[:1]), []

    def progress(count):
        staged.append(count)
        if sum(staged) == after:
            withdraw(Annotator.objects.filter(key="v0"))

    result = importing.import_texts(study, texts[1:], progress=progress)
    assert (result.texts, result.ballots, result.withdrawn) == (150, 150, 150)
    assert set(study.texts.values_list("taken", "ballots__annotator__key")) == {(1, "v1")}


def test_changed_details_are_kept_while_new_ballots_are_added(make_study):
    study = make_study([make_text(title="Mine")])
    result = importing.import_texts(study, [replace(make_text(title="Theirs"), ballots={"a": [1]})])
    assert (result.kept, result.ballots, study.texts.get().title) == (["t0"], 1, "Mine")


def test_a_replaced_text_stays_in_its_rounds(make_study):
    study = make_study([make_text(seed=1, id="t")])
    study.rounds.create(kind="homework").texts.set(study.texts.all())
    make_study([make_text(9, seed=2, id="t")], same_id="replace")
    assert study.rounds.last().offered.get().length == 9
