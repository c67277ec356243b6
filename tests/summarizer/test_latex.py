"""The LaTeX compiles without packages, and nothing sticks out of the page."""

import random
import re
import subprocess
from dataclasses import replace
from shutil import which

import pytest
from django.core.management import call_command
from django.utils import translation

from summarizer import Table, evaluate, format_results
from summarizer.evaluation import CURVES
from summarizer.tables import as_latex
from tests.samples import WORDS, voted_texts

PACKAGES = "texlive-latex-base, latex-cjk-japanese and latex-cjk-japanese-wadalab"
JAPANESE = r"\usepackage{CJKutf8}", r"\begin{CJK}{UTF8}{min}", r"\clearpage\end{CJK}"
CAUTION = "The votes, texts or systems have changed since this experiment was run."


@pytest.fixture
def compile_latex(tmp_path):
    if not which("pdflatex") or subprocess.call(
        ["kpsewhich", "c70min.fd"], stdout=subprocess.DEVNULL
    ):
        pytest.skip(f"needs LaTeX: on Debian, {PACKAGES}")

    def compile_latex(tables, language="en", size="10pt"):
        preamble, begin, end = JAPANESE if language == "ja" else ("", "", "")
        lines = [rf"\documentclass[{size}]{{article}}", preamble, r"\begin{document}", begin]
        source = "\n".join([*lines, tables, end, r"\end{document}"])
        (tmp_path / "paper.tex").write_text(source, encoding="utf-8")
        command = ["pdflatex", "-interaction=batchmode", "-halt-on-error", "paper.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
        log = (tmp_path / "paper.log").read_text(errors="replace")
        assert done.returncode == 0, log[-2000:]
        return re.findall(r"(?:Overfull|.*Float too large|Missing character).*", log)

    return compile_latex


@pytest.fixture(scope="module")
def results():
    """As wide as the page's form can make them: long labels, signed intervals and both curves."""
    texts = [replace(text, abstract=text.sentences[2]) for text in voted_texts(18, genre="A_&_b")]
    texts += voted_texts(5, seed=1, genre="x" * 200, simulated_annotators=["v0"])
    systems = {"W_%" * 33: lambda text: range(len(text))}
    options = {"draws": 2, "folds": 2, "all_pairs": True, "transfer": True, **CURVES}
    return evaluate(texts, methods=["luhn", "mc"], lambdas=[0.001, 25], systems=systems, **options)


@pytest.mark.slow
@pytest.mark.parametrize(("language", "size"), [("en", "10pt"), ("en", "12pt"), ("ja", "10pt")])
def test_an_experiment_fits_the_page(compile_latex, results, language, size):
    with translation.override(language):
        cautions = [translation.gettext(CAUTION)]
        written = format_results(results, "latex", tables=["all"], cautions=cautions)
    assert ("区間" in written) == (language == "ja")
    assert compile_latex(written, language, size) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", [*WORDS, "W" * 60, "https://example.org/" + "a_%#" * 20, "[*]", "λ{α}~^\\<|>$"]),
        ("ja", ["図書館の本を読んだ。", "「雨」", "傘を借りた、", "2005", "river"]),
    ],
)
def test_a_table_of_any_shape_fits_the_page(compile_latex, language, words):
    rng = random.Random(0)

    def text(most):
        return " ".join(rng.choices(words, k=rng.randint(0, most)))

    def table(rows, columns, longest):
        figures = ["-0.123*", "[-0.234, +0.012]"] * columns
        body = [[text(longest), text(3), *figures] for _ in range(rows)]
        header = [text(2) for _ in range(2 * columns + 2)]
        return Table(text(6), header, body, [text(40)], intervals=range(3, len(header), 2))

    shapes = [(0, 0, 1), (90, 1, 1), (90, 3, 12), (3, 30, 2), (2, 3, 400), *[(1, 1, 1)] * 60]
    written = as_latex(table(*shape) for shape in shapes)
    assert compile_latex(written, language) == compile_latex(written, language, "12pt") == []


@pytest.mark.slow
def test_a_table_that_is_too_wide_would_be_noticed(compile_latex):
    assert compile_latex(rf"\begin{{tabular}}{{l}}{'wide ' * 40}\end{{tabular}}")


def test_a_table_that_is_divided_keeps_every_cell():
    rows = [[f"row{r}", *(f"c{r}x{c}" for c in range(30))] for r in range(90)]
    written = Table("Large", ["", *["head"] * 30], rows, ["A note."]).latex()
    assert sorted(re.findall(r"c\d+x\d+", written)) == sorted(c for row in rows for c in row[1:])
    assert written.count("A note.") == written.count(r"\begin{table}") > 1


@pytest.mark.parametrize("kind", ["main", "precision"])
def test_the_papers_table_stays_in_one_piece(kind):
    results = evaluate(voted_texts(14), methods=["textrank", "bse"], folds=2)
    written = format_results(results, "latex", tables=[kind])
    assert (written.count(r"\begin{tabular}"), "vs lead" in written) == (1, True)


def test_one_command_turns_bc3_and_a_systems_file_into_a_papers_table(
    compile_latex, corpora, corpus, tmp_path, capsys
):
    rows = (f"{t.id},{at},{len(s)}" for t in corpus("bc3") for at, s in enumerate(t.sentences))
    (scores := tmp_path / "scores.csv").write_text("\n".join(["id,position,score", *rows]))
    options = "--methods lexrank,textrank,pretrained --folds 5 --compare mine human --format latex"
    source = ["--corpus", corpora / "bc3.jsonl", "--system", f"mine={scores}"]
    call_command("evaluate", *source, *options.split())
    written = capsys.readouterr().out
    assert re.search(r"^human & .* 0\.807 & \+0\.384 & \\textless\{\}0\.001", written, re.M)
    assert all(said in written for said in ("\nmine &", "\nlexrank &", "mine - human", "{figure}"))
    assert written.partition(r"\end{table}")[0].count(r"\begin{tabular}") == 1
    assert compile_latex(written) == []
