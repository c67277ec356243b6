"""Texts printed to PDF by Chromium, with its heads and feet, and read back: the share of their
sentences that return letter for letter, and the share of those read that are the text's own."""

import html
import os
import random
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

from playwright.sync_api import Page, sync_playwright
from tabulate import tabulate

from benchmarks.samples import prose
from summarizer import Text, read_corpus
from summarizer.formats import Report, Source, read_sources

LAYOUTS = {
    "one column": "",
    "two columns": "body { columns: 2; font: 10pt/1.4 serif; text-align: justify }"
    "p { margin: 0; text-indent: 1em } h1 { column-span: all }",
    "vertical": "html { writing-mode: vertical-rl; line-height: 1.8 }",
}
CORPORA = {"aspectnews": "en", "scisumm": "en", "ja-livedoor": "ja", "ja-aozora": "ja"}


@contextmanager
def printer() -> Iterator[Page]:
    with sync_playwright() as playwright:
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        yield playwright.chromium.launch(executable_path=path).new_page()


def printed(page: Page, body: str, style: str = "", language: str = "en", title: str = "") -> bytes:
    head = f"<title>{html.escape(title)}</title><style>{style}</style>"
    page.set_content(f'<!doctype html><html lang="{language}">{head}{body}')
    margin = "15mm"
    return page.pdf(
        format="A4",
        display_header_footer=True,
        margin={"top": margin, "right": margin, "bottom": margin, "left": margin},
    )


def as_html(text: Text) -> str:
    paragraphs = (f"<p>{html.escape(paragraph)}</p>" for paragraph in prose(text).split("\n\n"))
    return f"<h1>{html.escape(text.title)}</h1>{''.join(paragraphs)}"


def write_pdfs(texts: list[Text], path: Path) -> None:
    with printer() as page, ZipFile(path, "w") as archive:
        for text in texts:
            archive.writestr(f"{text.id}.pdf", printed(page, as_html(text), "", text.language))


def compare(page: Page, text: Text, style: str) -> tuple[list[str], list[str]]:
    """Return the sentences of the text read as plain text, and those of the text printed."""
    pdf = printed(page, as_html(text), style, text.language, text.id)
    sources = [Source("a.txt", prose(text).encode()), Source("b.pdf", pdf)]
    texts = (read_sources([source], report=Report())[0] for source in sources)
    plain, read = ([" ".join(sentence.split()) for sentence in t.sentences] for t in texts)
    return plain, read


def sample(corpora: Path, name: str, seed: int, size: int) -> list[Text]:
    """Draw from every second text. The reader's thresholds were set on the others."""
    return random.Random(seed).sample(read_corpus(corpora / f"{name}.jsonl")[1::2], size)


def run(corpora: Path, size: str = "10") -> None:
    """`size` is the number of texts from each corpus."""
    rows = []
    with printer() as page:
        for name, language in CORPORA.items():
            texts = sample(corpora, name, 1, int(size))
            for layout in list(LAYOUTS)[: 3 if language == "ja" else 2]:
                pairs = [compare(page, text, LAYOUTS[layout]) for text in texts]
                same = [(Counter(plain) & Counter(read)).total() for plain, read in pairs]
                wanted, found = (sum(map(len, side)) for side in zip(*pairs, strict=True))
                worst = min(n / len(plain) for n, (plain, _) in zip(same, pairs, strict=True))
                shares = (sum(same) / wanted, sum(same) / found, worst)
                rows.append([name, layout, wanted, *(f"{share:.1%}" for share in shares)])
    headers = ["Corpus", "Layout", "Sentences", "Returned", "Right", "Worst text"]
    print(tabulate(rows, headers, tablefmt="github"))
