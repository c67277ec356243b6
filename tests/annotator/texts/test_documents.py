"""A PDF and a saved web page go through every interface that takes a document."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from annotator.models import Study
from tests.annotator.helpers import export_lines, work
from tests.samples import make_text, voted_texts
from tests.summarizer.formats.documents.pdfs import lines, pdf, wrapped
from tests.summarizer.formats.documents.samples import ENGLISH, in_html
from tests.summarizer.formats.files import zipped

FIRST, SECOND = ENGLISH
FILES = {
    "printed.pdf": pdf(lines(wrapped(" ".join(FIRST), 60))),
    "saved.html": f"<nav><a href=/>Home</a></nav>{in_html([SECOND])}".encode(),
}


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "news").mkdir()
    for name, content in FILES.items():
        (folder / name).write_bytes(content)
    return folder


def stored():
    return [json.loads(line)["paragraphs"] for line in export_lines(Study.objects.get())]


def test_the_api_imports_them_from_a_zip(staff):
    staff.post("/api/studies/new/imports", {"files": SimpleUploadedFile("a.zip", zipped(FILES))})
    work()
    assert stored() == [[FIRST], [SECOND]]


def test_the_page_shows_what_it_read_of_them_and_what_it_left_out(make_study, signed_in):
    make_study([make_text()])
    files = [SimpleUploadedFile(name, content) for name, content in FILES.items()]
    address = signed_in.post("/studies/class/imports/", {"files": files}).url
    work()
    page = signed_in.get(address).text
    assert all(part in page for part in (FIRST[0], SECOND[0], "left out: &quot;Home&quot;"))


def test_the_commands_import_and_summarize_their_folder(staff, folder, capsys):
    call_command("summarize", str(folder), "--json")
    assert [text["sentences"] for text in json.loads(capsys.readouterr().out)] == ENGLISH
    call_command("import", str(folder), "--study", "new")
    assert stored() == [[FIRST], [SECOND]]


def test_the_page_summarizes_them(make_study, signed_in):
    make_study([make_text()])
    for (name, content), sentences in zip(FILES.items(), ENGLISH, strict=True):
        form = {"file": SimpleUploadedFile(name, content), "method": "lead"}
        address = signed_in.post("/studies/class/summaries/", form).url
        work()
        assert sentences[0] in signed_in.get(address).text


@pytest.mark.sqlite
def test_an_uploaded_folder_is_read_in_natural_order(make_study, signed_in):
    study, names = make_study([make_text()]), ["10.txt", "9.txt", "1.txt"]
    files = [SimpleUploadedFile(n, f"This is the text of {n} and more.".encode()) for n in names]
    form = {"folder": files, "paths": "\n".join(f"a/{name}" for name in names)}
    signed_in.post(reverse("add-texts", args=[study.name]), form)
    assert study.tasks.get().request["names"] == ["a/1.txt", "a/9.txt", "a/10.txt"]


@pytest.mark.sqlite
def test_the_command_learns_only_from_a_texts_own_language(make_study, tmp_path, capsys):
    make_study(voted_texts(3))
    (tmp_path / "en.txt").write_text("The river and the road that run to the town have flooded.")
    (tmp_path / "ja.txt").write_text("川があふれた。橋はとおれない。", encoding="utf-8")
    call_command("summarize", str(tmp_path), "--study", "class", "--json")
    printed = capsys.readouterr()
    assert [report["method"] for report in json.loads(printed.out)] == ["crowd", "pretrained"]
    assert "nothing to learn from in its language (ja)" in printed.err
    with pytest.raises(CommandError, match="too long"):  # prose in place of a file's name
        call_command("summarize", "The river rose. " * 30)
