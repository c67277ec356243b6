import csv
import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotator.models import Ballot, FileChunk, Study
from annotator.students import moderation
from annotator.texts.importing import import_texts
from annotator.texts.uploads import read_for
from annotator.workers.submitting import clean_up
from summarizer.formats import Report
from summarizer.formats.reading import ReadOptions, Source, read_sources
from tests.annotator.helpers import Student, export, export_lines, work
from tests.samples import make_text, voted_texts

TWO_COLUMNS = "left,right\nOne here. Two here.,Three there. Four there.\n"


def upload(staff, files, study="new", **options):
    sent = [SimpleUploadedFile(name, content) for name, content in files.items()]
    task = staff.post(f"/api/studies/{study}/imports", {"files": sent, **options}).json()
    work()
    return staff.get(f"/api/studies/{study}/imports/{task['id']}").json()


def test_the_api_imports_once_and_keeps_no_upload(staff):
    files = {"記事.txt": "雨が降った。傘を忘れた。走って帰った。".encode("cp932")}
    assert [upload(staff, files)[count] for count in ("texts", "unchanged")] == [1, 1]
    (text,) = map(json.loads, export_lines(Study.objects.get()))
    assert (text["title"], text["language"], len(text["paragraphs"][0])) == ("記事", "ja", 3)
    assert not FileChunk.objects.exists()


def test_a_named_encoding_is_used_and_a_text_is_known_under_another_path(staff):
    content = "图书馆今天开门。很多人来了。".encode("gb18030")
    assert upload(staff, {"a.txt": content}, encoding="gb18030")["texts"] == 1
    assert "图书馆" in export_lines(Study.objects.get())[0]
    moved = [Source("news/a.txt", content)]
    texts = read_for(Study.objects.get(), moved, ReadOptions(encoding="gb18030"), print, Report())
    assert import_texts(Study.objects.get(), texts).texts == 0


def test_a_fault_is_named_and_imports_nothing(staff):
    outcome = upload(staff, {"good.txt": b"One. Two.", "bad.docx": b"PK\x03\x04cut"}, language="en")
    assert (outcome["state"], "bad.docx" in outcome["error"]) == ("failed", True)
    clean_up()
    assert (Study.objects.get().texts.count(), FileChunk.objects.count()) == (0, 0)


def test_an_ambiguous_table_is_asked_about(staff, signed_in):
    asked = upload(staff, {"a.csv": TWO_COLUMNS.encode()}, language="en")
    assert (asked["option"], asked["choices"]) == ("text_column", ["left", "right"])
    page = f"/studies/new/imports/{asked['id']}/"
    assert "Which column is the text?" in signed_in.get(page).text
    signed_in.post(f"{page}answer/", {"choice": "right"})
    work()
    assert "Texts added: 1." in signed_in.get(page, follow=True).text
    assert "Three there." in json.loads(export_lines(Study.objects.get())[0])["paragraphs"][0]


@pytest.fixture
def voted(make_study):
    """A study with imported, cast and excluded ballots."""
    study = make_study(voted_texts(2, voters=2, title="=Title"))
    student = Student(study)
    student.finish()
    moderation.exclude_ballot(Ballot.objects.latest("pk"), excluded=True)
    return study


@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx"])
def test_an_export_imports_as_the_same_study(voted, make_study, format):
    name, content = f"study.{format}", b"".join(export(voted, format))
    copy = make_study(read_sources([Source(name, content)]), "copy")
    assert list(map(json.loads, export_lines(copy))) == list(map(json.loads, export_lines(voted)))
    assert [text.taken for text in copy.texts.order_by("number")] == [3, 2]


def test_the_table_of_votes_has_order_time_and_exclusion_and_restores_the_ballots(
    voted, staff, make_study
):
    content = b"".join(export(voted, "votes-csv"))
    rows = [
        row for row in csv.DictReader(content.decode("utf-8-sig").splitlines()) if row["seconds"]
    ]
    assert {(row["order"], row["excluded"]) for row in rows} == {("1", "0"), ("2", "1")}
    copy = make_study([replace(t, ballots={}) for t in voted_texts(2, title="=Title")], "new")
    assert upload(staff, {"votes.csv": content})["ballots"] == 6
    assert list(map(json.loads, export_lines(copy))) == list(map(json.loads, export_lines(voted)))


def edit(client, study, change):
    text = study.texts.earliest("number")
    page = client.post(
        f"/studies/class/texts/{text.pk}/edit/",
        {"change": change, "version": text.version},
        follow=True,
    )
    assert page.status_code == 200
    return [json.loads(line) for line in export_lines(study)]


def test_sentences_can_be_corrected_until_a_text_is_handed_out(make_study, signed_in):
    first = [["Headline"], ["By staff"], ["One two three.", "Four"], ["five."]]
    second = [["Other words.", "By staff"]]
    study = make_study(
        [
            make_text(seed=1, paragraphs=first, headings=[None, "A", "B", "C"]),
            make_text(seed=2, paragraphs=second),
        ]
    )
    assert edit(signed_in, study, "title:0")[0]["title"] == "Headline"
    assert edit(signed_in, study, "drop:0")[1]["paragraphs"] == [["Other words."]]
    edit(signed_in, study, "merge:1")
    text = edit(signed_in, study, "split:0:5")[0]
    assert (text["paragraphs"], text["headings"]) == ([["One", "two three.", "Four five."]], ["B"])
    for wrong in ("merge:2", "merge:9", "merge", ""):
        assert edit(signed_in, study, wrong)[0] == text
    Student(study)
    assert edit(signed_in, study, "merge:0")[0] == text
