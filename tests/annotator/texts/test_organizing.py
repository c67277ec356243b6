import json
import random
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.models import Annotator, Ballot, Flag, Genre, Ranking, Study, Text
from annotator.rankings import retraining
from annotator.texts import editing, importing, organizing
from annotator.texts.organizing import Place
from tests.annotator.helpers import Student, export_lines
from tests.annotator.pressing import agree, undo
from tests.annotator.texts.test_uploads import upload
from tests.samples import make_text, voted_texts

PAGE = "/studies/class/texts/"
FILES = {
    f"{name}.txt": f"The {name} opened. It was full. Nobody left.".encode()
    for name in ("bridge", "harbour", "market")
}


@pytest.fixture
def press(signed_in):
    def press(change, **fields):
        fields = {"change": change, "back": PAGE, **fields}
        return signed_in.post(f"{PAGE}change/", fields, follow=True)

    return press


def ids(study):
    return list(study.all_texts.order_by("number").values_list("pk", flat=True))


def stored():
    fields = ("pk", "title", "genre__name", "turn", "fold", "version", "retired", "taken")
    return list(Text.with_hidden.order_by("pk").values_list(*fields))


@pytest.mark.parametrize("change", ["rename", "move", "retire"])
def test_a_change_to_texts_of_several_genres_can_be_undone(make_study, signed_in, press, change):
    study = make_study([make_text(seed=n, genre="ab"[n % 2], title='<"a">') for n in range(6)])
    before, revision = stored(), study.revision
    page = press(change, text=ids(study)[1:])
    if change != "retire":
        assert stored() == before
        page = agree(signed_in, page, genre="c", **{f"title-{pk}": "New" for pk in ids(study)})
    assert [old == new for old, new in zip(before, stored(), strict=True)] == [True] + [False] * 5
    assert study.revision > revision
    undo(signed_in, page)
    assert stored() == before


def test_moved_texts_fill_the_folds_of_a_genre_however_it_is_spelt(make_study):
    study = make_study([make_text(seed=n, genre="old" if n else "News") for n in range(12)])
    organizing.move(study, dict.fromkeys(ids(study)[1::5], Place("ｎｅｗｓ")))
    news = study.texts.filter(genre__name="News").order_by("number")
    assert [text.fold for text in news] == [0, 1, 2, 3]


def test_a_moved_text_is_ranked_only_by_its_new_genre(make_study):
    study = make_study(voted_texts(2, genre="old"))
    Genre.objects.update(revision=50)
    read = study.texts.earliest("number")

    def rank(text, revision):
        retraining.store([Ranking(text=text, method="mc", revision=revision)])
        return list(Ranking.objects.values_list("revision", flat=True))

    assert rank(read, 49) == [49]
    organizing.move(study, {read.pk: Place("new")})
    assert rank(read, 50) == []  # from a job that began before the move
    assert rank(study.texts.get(pk=read.pk), 1) == [1]


def test_ballots_imported_during_a_move_retrain_the_new_genre(make_study, monkeypatch):
    study, stage, revisions = make_study([make_text(genre="old")]), importing._stage, []

    def stage_and_move(*arguments):
        stage(*arguments)
        organizing.move(study, {study.texts.get().pk: Place("new")})
        revisions.append(Genre.objects.get().revision)

    monkeypatch.setattr(importing, "_stage", stage_and_move)
    importing.import_texts(study, [make_text(genre="old", ballots={"a": [1]})])
    assert Genre.objects.get().revision > revisions[-1]


def test_deleting_asks_first_and_takes_only_the_texts_that_were_shown(make_study, signed_in, press):
    study = make_study([make_text(seed=n, genre="old", ballots={"a": [0]}) for n in range(2)])
    student = Student(study)
    student.vote()
    asked = press("delete", all="")
    assert "ballots (3) go for good" in asked.text
    assert "credit for their ballots among these (1)" in asked.text
    make_study([make_text(seed=9)])
    for _ in range(2):
        agree(signed_in, asked)
    assert (study.all_texts.get().key, Genre.objects.get().name) == ("t9", "general")
    assert (Annotator.objects.get(), Ballot.objects.count()) == (student.annotator, 0)
    assert student.next().json()["text"]["id"] == study.texts.get().pk


@pytest.mark.parametrize("change", ["rename", "move", "retire", "delete", "dismiss", "undo-edit"])
def test_an_action_stays_within_its_study(study, make_study, press, change):
    other = make_study(name="other")
    Student(other).flag()
    edits = editing.edit(other.texts.all(), lambda text: replace(text, title="Edited"))
    before, flag = stored(), Flag.objects.get().pk
    press(change, text=ids(other), flag=flag, edit=edits, genre="new", confirmed="")
    assert (stored(), Flag.objects.get().dismissed) == (before, False)


@pytest.mark.parametrize("options", [{}, {"same_id": "add"}, {"same_id": "replace"}])
def test_the_same_files_undo_no_renaming_move_or_deletion(staff, press, options):
    upload(staff, FILES, "class", language="en")
    study = Study.objects.get()
    first, second, third = ids(study)
    organizing.rename(study, {first: "Renamed"})
    organizing.move(study, {second: Place("moved")})
    organizing.delete(study, [third])
    before = export_lines(study), study.revision
    outcome = upload(staff, FILES, "class", language="en", **options)
    assert (outcome["texts"], outcome["unchanged"], outcome["kept"]) == (0, 2, [])
    assert "deleted from this study: 1 (market)" in outcome["notes"][-1]
    assert (export_lines(study), study.revision) == before
    press("forget-deleted")
    assert upload(staff, FILES, "class", language="en", **options)["texts"] == 1


def test_an_import_of_nothing_but_deleted_texts_says_so(study, staff):
    earlier = {"earlier.jsonl": "\n".join(export_lines(study)).encode()}
    organizing.delete(study, ids(study))
    outcome = upload(staff, earlier, "class")
    assert (outcome["state"], outcome["texts"]) == ("done", 0)
    assert "3 (t0, t1, t2)" in outcome["notes"][-1]


def test_a_dismissed_report_leaves_the_list_and_its_student_skips_on(study, signed_in, press):
    student = Student(study)
    broken = student.text["id"]
    student.flag("Garbled")
    dismissed = press("dismiss", flag=Flag.objects.get().pk)
    assert "Garbled" not in dismissed.text
    assert broken not in student.finish()
    undo(signed_in, dismissed)
    assert "Garbled" in signed_in.get(PAGE, {"show": "reported"}).text


def test_the_lists_queries_do_not_grow_with_it(make_study, signed_in):
    def queries(study):
        with CaptureQueriesContext(connection) as captured:
            signed_in.get(f"/studies/{study}/texts/")
        return len(captured)

    many = [make_text(seed=n, genre=str(n)) for n in range(20)]
    assert queries(make_study(name="few")) == queries(make_study(many, "many"))


@pytest.mark.parametrize("seed", range(3))
def test_counts_and_revisions_hold_through_any_order_of_changes(make_study, seed):
    rng = random.Random(seed)
    study = make_study([replace(t, genre=rng.choice("ab")) for t in voted_texts(20, voters=2)])

    def genres():
        texts = [json.loads(line) for line in export_lines(study)]
        return {
            genre.pk: (genre.revision, [text for text in texts if text["genre"] == genre.name])
            for genre in study.genres.all()
        }

    for step in range(20):
        before, revision = genres(), study.revision
        some = rng.sample(ids(study), rng.randint(1, len(ids(study))))
        match rng.choice(["rename", "move", "move", "retire", "delete", "vote"]):
            case "rename":
                organizing.rename(study, dict.fromkeys(some, str(step)))
            case "move":
                organizing.move(study, dict.fromkeys(some, Place(rng.choice("abc"))))
            case "retire":
                editing.retire(*study.all_texts.filter(pk__in=some), retired=rng.random() < 0.4)
            case "delete":
                organizing.delete(study, some[:1])
            case "vote" if (student := Student(study)).text:
                student.vote()
        after = genres()
        assert study.revision > revision or after == before
        for pk in before.keys() & after.keys():
            assert after[pk][0] > before[pk][0] or after[pk] == before[pk]
        assert set(after) == {text.genre_id for text in study.all_texts}
        for text in study.all_texts:
            assert text.taken == text.ballots.count() + text.leases.exclude(held_until=None).count()
