"""Prose for the documents' tests, and reading one file."""

from summarizer.formats import Report, Source, read_sources
from tests.summarizer.formats.files import read

ENGLISH = [
    [
        "The river rose overnight after a week of steady rain in the hills above the town.",
        "Two bridges were closed before dawn, and the ferry stayed at its mooring.",
        "Schools stayed open, although many pupils arrived late and wet.",
    ],
    [
        "Engineers walked the length of the embankment and found no serious damage.",
        "The council promised to publish their findings at its next meeting.",
        "By Friday the water had fallen, and the market opened as usual.",
    ],
]
JAPANESE = [
    [
        "町の図書館は来月から夜九時まで開くことになったと、館長が記者会見で発表した。",
        "仕事の帰りに立ち寄りたいという利用者の声に応えたもので、西口の分館も同じ時間に延長する。",
    ],
    [
        "一方で、職員の負担が増えることを心配する人も少なくない。",
        "市は半年後に利用状況を調べ、Webサイトで結果を公表する予定だ。",
    ],
]


def text_of(name, content, **options):
    (text,) = read({name: content}, **options)
    return text


def notes_on(name, content):
    read_sources([Source(name, content)], report=(report := Report()))
    return "\n".join(report.notes)


def in_html(paragraphs, gap=" "):
    return "".join(f"<p>{gap.join(sentences)}</p>" for sentences in paragraphs)
