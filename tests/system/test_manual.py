"""The examples in the manual run as they stand, and so do those of the first release."""

import posixpath
import re
import runpy
import shlex
from pathlib import Path
from shutil import copy
from textwrap import dedent

import docx
import pytest

from summarizer import read_corpus, write_corpus
from tests.samples import make_text, voted_texts
from tests.summarizer.formats.documents.pdfs import lines, pdf, wrapped
from tests.summarizer.formats.documents.samples import ENGLISH, in_html
from tests.system import released

pytestmark = pytest.mark.sqlite  # the set-up that the examples assume

ROOT = Path(__file__).parents[2]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
}
RELEASED_PAGES = {
    name: content.decode()
    for name, content in released.FILES.items()
    if re.fullmatch(r"(README|docs/.*)\.md", name)
}
both_manuals = pytest.mark.parametrize(
    ("pages", "folder"),
    [
        pytest.param(PAGES, "docs/reference", id="today"),
        pytest.param(RELEASED_PAGES, "docs", id="released", marks=released.needs_history),
    ],
)


def examples(page, language):
    """A block within a numbered step is indented."""
    return [dedent(block) for block in re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)]


def commands(page):
    typed = (shlex.split(line, comments=True) for line in "".join(examples(page, "sh")).split("\n"))
    return [words[1:] for words in typed if words[:1] == ["sumvote"]]


def scripts():
    """Each page's commands. Those that a page has had since the release are run only once."""
    for name, page in RELEASED_PAGES.items():
        if commands(page):
            yield pytest.param(commands(page), id=f"released-{name}")
    for name, page in PAGES.items():
        if name.startswith("docs/tutorials/"):  # test_tutorials.py follows those, on the demo
            continue
        if commands(page) not in ([], *map(commands, RELEASED_PAGES.values())):
            yield pytest.param(commands(page), id=f"today-{name}")


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    described = {f"v{n}": {"group": "ab"[n % 2], "L1": "xy"[n < 3]} for n in range(7)}
    write_corpus(voted_texts(8, annotator_attributes=described), "votes.jsonl")
    scores = (f"{t.id},{at},{len(s)}" for t in voted_texts(8) for at, s in enumerate(t.sentences))
    Path("scores.csv").write_text("\n".join(["id,position,score", *scores]))
    Path("story.txt").write_text(" ".join(make_text(seed=99).sentences))


@both_manuals
def test_the_librarys_example(pages, folder):
    Path("example.py").write_text(examples(pages[f"{folder}/library.md"], "python")[0])
    made = runpy.run_path("example.py")
    assert made["scores"].argmax() == made["estimate"].mean.argmax() == 2


@both_manuals
def test_the_example_for_a_paper_writes_the_figure_and_the_tables(pages, folder):
    Path("example.py").write_text(examples(pages[f"{folder}/library.md"], "python")[1])
    runpy.run_path("example.py")
    assert "Share of votes" in Path("dov.html").read_text(encoding="utf-8")
    assert Path("dov.csv").read_text().startswith("genre,x,votes")
    assert r"\caption{general: precision." in Path("tables.tex").read_text()


@pytest.mark.parametrize("page", ["README.md", "docs/guides/summarizing.md"])
def test_the_examples_of_summarizing_print_a_summary(page, capsys):
    Path("example.py").write_text(examples(PAGES[page], "python")[0])
    made = runpy.run_path("example.py")
    first = capsys.readouterr().out.partition(".")[0]
    assert first
    assert first in made["prose"]


def test_the_example_of_an_outside_system_tests_it_against_people(capsys):
    Path("example.py").write_text(examples(PAGES["docs/guides/evaluating.md"], "python")[0])
    runpy.run_path("example.py")
    assert "mine - human" in capsys.readouterr().out


@both_manuals
def test_the_example_of_a_corpus_file(pages, folder):
    Path("example.jsonl").write_text(examples(pages[f"{folder}/formats.md"], "json")[0])
    assert read_corpus("example.jsonl")[0].ballots == {"annotator-1": [0, 2]}


@pytest.mark.parametrize("script", list(scripts()))
def test_a_pages_commands(site, script):
    site.add_study("seminar", "votes.jsonl")
    for folder in ("essays", "my-copies"):
        Path(folder).mkdir()
    Path("paper.pdf").write_bytes(pdf(lines(wrapped(" ".join(ENGLISH[0]), 60))))
    Path("article.html").write_text(in_html(ENGLISH[1:]))
    document = docx.Document()
    document.add_paragraph(Path("story.txt").read_text())
    document.save("new.docx")
    document.save("essays/first.docx")
    site.run("export", "--study", "seminar", "--output", "my-copies/texts.jsonl")
    for words in script:
        if words[:2] == ["import", "essays/"]:  # the copies are of all that the study holds
            copy("essays/first.docx", "my-copies")
        printed = site.run(*words)
        assert Path(words[-1]).read_bytes() if words[-2] == "--output" else printed.strip()
    if Path("seminar-tidy.csv").exists():  # the guide goes on to analyse its export
        Path("example.py").write_text(examples(PAGES["docs/guides/publishing.md"], "python")[0])
        chances = runpy.run_path("example.py")["chances"]
        assert chances["a"].idxmax() == chances["b"].idxmax() == 2


@pytest.mark.smoke
@pytest.mark.parametrize("page", PAGES)
def test_a_pages_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = posixpath.normpath(Path(page).parent / target) if target else page
        assert (ROOT / path).exists(), target
        headings = re.findall(r"^#+ (.*)", PAGES.get(path, ""), re.MULTILINE)
        slugs = {re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings}
        assert not anchor or anchor in slugs, f"{target}#{anchor}"
