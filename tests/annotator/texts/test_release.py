"""The release and the export's file, through the command, the page and the API."""

import io
import os
from dataclasses import replace
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command

from annotator.errors import RefusalError
from annotator.management import base
from annotator.models import Ballot
from annotator.texts.importing import import_texts, study_to_fill
from annotator.texts.uploads import read_for
from summarizer import CorpusError
from summarizer.formats import Report
from summarizer.formats.reading import ReadOptions, Source
from tests.annotator.helpers import export, export_lines
from tests.samples import make_text, voted_texts

TEXTS = [
    replace(
        text, title=f"Essay {n}", genre="Wong_48210", extra={"email": f"<i>{n}\x1b@example.org"}
    )
    for n, text in enumerate(voted_texts(5))
]


@pytest.fixture
def study(make_study):
    return make_study(TEXTS, instructions="Ask Dr Brown.")


@pytest.fixture
def run(study, monkeypatch):
    monkeypatch.setattr(base.Command, "needs_data", False)  # the test's database is ready

    def run(*options):
        call_command(
            "export", "--study", "class", *map(str, options), stderr=(said := io.StringIO())
        )
        return said.getvalue()

    return run


def contents(file):
    archive = ZipFile(file)
    return b"".join(map(archive.read, archive.namelist())).decode()


def import_into(name, files):
    sources = [Source(*file) for file in files.items()]
    with study_to_fill(name) as study:
        return import_texts(study, read_for(study, sources, ReadOptions(), int, Report()))


def release_files(study, with_wording):
    files = {"release.zip": b"".join(export(study, "release", with_wording=with_wording))}
    return files if with_wording else files | {"copies.jsonl": b"".join(export(study))}


def test_the_command_says_what_it_withheld_and_what_it_included(run, tmp_path):
    said = run("--output", tmp_path / "r.zip", "--include", "title, study")
    included, withheld = said.split("Withheld")
    assert 'title: "Essay 0", "Essay 1", "Essay 2" and 2 more' in included
    for line in ['genre: "Wong_48210"', 'email: "<i>0 @example.org"', 'instructions: "Ask Dr']:
        assert f"--include {line}" in withheld
    published = contents(tmp_path / "r.zip")
    assert all(value in published for value in ["Essay 4", "# class"])
    assert not any(value in published for value in ["Wong", "example.org", "Brown"])


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("r.zip --include mail", "genre, title, study, instructions, groups, email"),
        ("r.csv --include title", "Only a release"),
        ("r.xls", 'No format ends in ".xls"'),
        ("r.xlsx --format votes-csv", 'ends in ".csv", not ".xlsx"'),
        ("r.txt --format release", 'ends in ".zip", not ".txt"'),
    ],
)
def test_a_wrong_export_is_refused_before_it_writes(run, tmp_path, options, reason):
    name, *others = options.split()
    with pytest.raises(CommandError, match=reason):
        run("--output", tmp_path / name, *others)
    assert not list(tmp_path.iterdir())


def test_a_txt_file_gets_the_summaries(run, tmp_path):
    run("--output", tmp_path / "summaries.txt")
    run("--output", tmp_path / "named", "--format", "summaries")
    assert (tmp_path / "summaries.txt").read_text() == (tmp_path / "named").read_text() != ""


def test_a_failed_export_leaves_the_older_file(tmp_path):
    def failing():
        yield b"half"
        raise OSError(28, "No space left on device")

    (older := tmp_path / "study.jsonl").write_text("older")
    with pytest.raises(RefusalError, match="No space left"):
        base.Command().write_to(older, failing())
    assert [file.read_text() for file in tmp_path.iterdir()] == ["older"]


def test_writing_keeps_a_link_a_files_mode_and_a_pipe(tmp_path):
    (file := tmp_path / "file").touch(0o600)
    (link := tmp_path / "link").symlink_to(file)
    base.Command().write_to(link, [b"new"])
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        base.Command().write_to(pipe, [b"new"])
        assert reader.read() == b"new"


@pytest.mark.parametrize(
    ("format", "name"),
    [("xlsx", "class.xlsx"), ("votes-csv", "class-votes.csv"), ("release", "class-release.zip")],
)
def test_a_downloads_name_gives_its_format_once(study, staff, format, name):
    answer = staff.get("/api/studies/class/export", {"format": format})
    assert answer.headers["Content-Disposition"] == f'attachment; filename="{name}"'


def test_the_api_refuses_an_unknown_field_before_it_streams(study, staff):
    answer = staff.get("/api/studies/class/export?format=release&include=title&include=mail")
    assert answer.status_code == 422
    assert "instructions, groups, email" in answer.json()["detail"]


def test_the_page_shows_each_fields_values_beside_an_unticked_box(study, signed_in):
    page = signed_in.get("/studies/class/release/").content.decode()
    for name in ["genre", "title", "study", "instructions", "email"]:
        assert f'name="include" type="checkbox" value="{name}"' in page
    assert all(value in page for value in ["Wong_48210", "Essay 4", "Brown", "&lt;i&gt;4"])
    assert "checked" not in page


def test_every_value_of_a_large_field_can_be_read(make_study, signed_in):
    make_study([make_text(1, seed=n, title=f"Essay {n}.") for n in range(210)])

    def titles(query):
        return signed_in.get(f"/studies/class/release/{query}").content.decode().count("Essay ")

    assert list(map(titles, ["", "?field=title", "?field=title&page=2"])) == [8, 200, 10]


@pytest.mark.parametrize("with_wording", [False, True])
@pytest.mark.parametrize("withdrawn", [False, True])
def test_a_release_stays_out_of_its_own_study(study, with_wording, withdrawn):
    files = release_files(study, with_wording)
    if withdrawn:
        Ballot.objects.all().delete()
    before = export_lines(study)
    with pytest.raises(CorpusError, match="into a new study"):
        import_into("class", files)
    assert export_lines(study) == before


@pytest.mark.parametrize("with_wording", [False, True])
def test_importing_a_release_twice_changes_nothing(study, with_wording):
    files = release_files(study, with_wording)
    first, second = import_into("copy", files), import_into("copy", files)
    assert (first.texts, first.ballots) == (5, 35)
    assert (second.texts, second.ballots, second.unchanged) == (0, 0, 5)
    Ballot.objects.filter(annotator__key="anonymous-1").delete()
    with pytest.raises(CorpusError, match="into a new study"):
        import_into("copy", files)


def test_another_release_replaces_no_text_of_the_same_number(study, make_study):
    import_into("copy", release_files(make_study([make_text(seed=77)], "other"), True))
    with pytest.raises(CorpusError, match="into a new study"):
        import_into("copy", release_files(study, True))


def test_a_release_that_kept_the_texts_ids_does_not_double_the_ballots(make_study):
    make_study([make_text(ballots={"s2027001": [0, 1]})])
    with pytest.raises(RefusalError, match="under other ids"):
        make_study([make_text(ballots={"anonymous-1": [0, 1]})])
    assert Ballot.objects.count() == 1
