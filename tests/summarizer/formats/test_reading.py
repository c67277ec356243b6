import subprocess
import sys
import unicodedata

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from summarizer import CorpusError, read_corpus
from summarizer.formats import archives
from summarizer.formats.reading import AmbiguousError, Source, read_sources
from tests.summarizer.formats.files import read, saved, zipped

PARAGRAPHS = [["町の図書館は来月から夜九時まで開く。", "利用者の声に応えた。"], ["館長が語った。"]]
PROSE = "\n\n".join(map("".join, PARAGRAPHS))


def test_pasted_text_has_no_title_and_a_stable_id():
    (text,) = read({"": PROSE})
    assert (text.title, text.language, text.paragraphs) == ("", "ja", PARAGRAPHS)
    assert text.id == read({"": PROSE + "\n"})[0].id != read({"": "別の文章だ。"})[0].id


def test_a_files_name_is_the_title_and_its_folder_the_genre(tmp_path):
    (tmp_path / "報道").mkdir()
    (tmp_path / "報道/図書館.TXT").write_text(PROSE)
    (tmp_path / ".DS_Store").write_bytes(b"\0\1")
    (text,) = read_corpus(tmp_path, genre="other")
    assert (text.id, text.title, text.genre) == ("報道/図書館", "図書館", "報道")


@pytest.mark.parametrize(
    ("encoding", "prose"),
    [
        *((name, PROSE) for name in ["utf-8-sig", "utf-16", "euc-jp"]),
        ("cp932", PROSE + "髙橋さんは①を選んだ。"),
        ("cp1252", "The café’s owner said “no” – twice. It cost €5."),
    ],
)
def test_encodings_give_the_same_text(encoding, prose):
    assert read({"a.txt": prose.replace("\n", "\r\n").encode(encoding)}) == read({"a.txt": prose})


@pytest.mark.parametrize(
    "name", ["報道/図書館の話.txt", "表.txt", "①.txt", "plain.txt", "コラム/ガイド.txt"]
)
def test_zips_from_windows_and_macos_keep_their_names(name):
    windows = zipped({name.replace("/", "\\"): PROSE, "Thumbs.db": b"\0"}, "cp932")
    mac = zipped({unicodedata.normalize("NFD", name): PROSE, "__MACOSX/._a.txt": b"\0"}, "utf-8")
    assert read({"a.zip": windows}) == read({"a.ZIP": mac}) == read({name: PROSE})


def word_document():
    document = docx.Document()
    document.add_heading("開館")
    document.add_paragraph("町の")._p.append(
        parse_xml(
            f"<w:ins {nsdecls('w')}><w:r><w:ruby><w:rt><w:r><w:t>としょかん</w:t></w:r></w:rt>"
            "<w:rubyBase><w:r><w:t>図書館</w:t></w:r></w:rubyBase></w:ruby></w:r></w:ins>"
        )
    )
    document.paragraphs[-1].add_run("は来月から夜九時まで開く。利用者の声に応えた。")
    document.add_heading("談話", 2)
    document.add_paragraph("館長が語った。")
    return saved(document)


def test_headings_are_kept_and_ruby_stays_out():
    markdown = (
        "---\nlayout: post\n---\n# 開館\n町の<ruby>図書館<rt>としょかん</rt></ruby>は**来月**から\n"
        "夜九時まで[開く](a.html)。利用者の声に応えた。\n\n```\ncode\n```\n## 談話\n館長が語った。"
    )
    (text,) = read({"a.md": markdown})
    assert (text.paragraphs, text.headings) == (PARAGRAPHS, ["開館", "談話"])
    assert read({"a.docx": word_document()}) == [text]
    aozora = PROSE.replace("図書館", "｜図書館《としょかん》").replace("声", "声《こえ》")
    assert read({"a.txt": aozora})[0].paragraphs == PARAGRAPHS


def test_one_sentence_a_line_is_an_option():
    (text,) = read({"a.txt": "One. Still one\nTwo\n\nThree"}, one_sentence_per_line=True)
    assert text.paragraphs == [["One. Still one", "Two"], ["Three"]]


def test_json_may_use_other_names_for_its_keys():
    (text,) = read({"a.json": '{"data": [{"題名": "雨", "本文": "雨が降った。"}]}'})
    assert (text.title, text.sentences) == ("雨", ["雨が降った。"])


def test_two_files_of_one_name_never_collide_silently():
    stored = read({"a.txt": PROSE})
    assert read({"a.txt": PROSE}, stored) == stored
    other = {"a.txt": "別の文章だ。"}
    assert read(other, stored)[0].id == "a"  # the study then keeps or replaces its own
    added = read(other, stored, same_id="add")
    assert added[0].id != "a"
    assert read(other, stored + added) == added
    with pytest.raises(AmbiguousError, match="Add both"):
        read({"a.md": PROSE, **other})


def test_progress_rises_with_each_file():
    told = []
    read_sources([Source(f"{n}.txt", PROSE.encode()) for n in range(3)], progress=told.append)
    assert told == pytest.approx([1 / 3, 2 / 3, 1])


REFUSED = {
    "a.doc": (b"x", r"\.doc files are not read; save it as \.docx"),
    "a.xlsb": (b"x", r"save it as \.xlsx"),
    "a.pdf": (b"x", "damaged"),
    "a.docx": (b"PK\3\4", "damaged"),
    "a.xlsx": (zipped({"a": "b"}), "damaged"),
    "locked.xlsx": (archives.OLD_OFFICE, "password"),
    "binary.txt": (bytes(range(32)) * 9, "not a text file"),
    "long.txt": ("あ。" * 20_001, "limit is 20,000"),
    "lines.txt": ("a\n" * 200_001, "limit is 200,000"),
    "rows.csv": ("text\n" + "a\n" * 2_000_000, "limit is 2,000,000"),
    "sentences.csv": ("sentence\n" + "A.\n" * 20_001, "limit is 20,000"),
    "empty.json": ("", "holds no texts"),
    "deep.zip": (zipped({"b.zip": zipped({"c.zip": zipped({"a.txt": PROSE})})}), "2 deep"),
    "large.zip": (zipped({"a.txt": b"a" * 10_000_001}), "limit for a text file is 10 MB"),
    "bomb.docx": (zipped({"word/document.xml": b" " * 10_000_001}), "10 MB"),
    "bomb.xlsx": (zipped({"xl/sharedStrings.xml": b" " * 5_000_000}), "100 times"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_be_read_stops_the_import_and_says_why(name):
    content, message = REFUSED[name]
    with pytest.raises(CorpusError, match=f"{name}.*{message}"):
        read({name: content})


def test_the_unpacked_size_is_counted_over_all_archives(monkeypatch):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    archive = zipped({"a.txt": "a" * 600})
    with pytest.raises(CorpusError, match=r"b\.zip: the limit for what an import unpacks"):
        read({"a.zip": archive, "b.zip": archive})


def test_heavy_libraries_wait_until_they_are_needed():
    code = "import sys, summarizer.formats.writing, summarizer.formats.reading; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "sklearn", "scipy", "openpyxl", "docx", "markdown_it"} & set(loaded)


@pytest.mark.parametrize("encoding", ["gb18030", "big5", "cp932"])
@pytest.mark.parametrize(
    ("name", "content"),
    [("a.txt", "林。"), ("a.md", "林。"), ("a.csv", "text\n林。"), ("a.json", '["林。"]')],
)
def test_a_given_encoding_is_used(encoding, name, content):
    assert read({name: content.encode(encoding)}, encoding=encoding) == read({name: content})


@pytest.mark.parametrize("encoding", ["klingon", "base64"])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(CorpusError, match=f'"{encoding}" is not known'):
        read({"a.txt": PROSE}, encoding=encoding)


def test_a_works_title_is_not_ruby():
    (text,) = read({"a.txt": "代表作《ゲルニカ》を｜倫敦《ロンドン》で観《み》た。"})
    assert text.sentences == ["代表作《ゲルニカ》を倫敦で観た。"]


def test_markdown_loses_its_emphasis_and_footnotes():
    source = "**重要です。**次は**「引用」**だ[^a]。式は2*3だ。\n\n"
    source += "[^a]: 注だ。\n\n    続きだ。\n\n終わりだ。"
    (text,) = read({"a.md": source})
    assert text.sentences == ["重要です。", "次は「引用」だ。", "式は2*3だ。", "終わりだ。"]


@pytest.mark.parametrize(("first", "second"), [("news/a.txt", "a.txt"), ("a.txt", "news/a.txt")])
def test_a_file_is_one_text_with_or_without_its_folder(first, second):
    stored = read({first: PROSE})
    (text,) = read({second: PROSE}, stored)
    assert (text.id, text.genre) == (stored[0].id, "news")
    assert read({second: "別の文章だ。"}, stored)[0].id == stored[0].id
    assert read({second: "別の文章だ。"}, stored, same_id="add")[0].id != stored[0].id


NEWS = (
    "　政府は十日、新しい経済対策をまとめた。物価の上昇に対応するため、低所得の世帯に給付金を配る。"
)
COLUMN = (
    "春が来て、町の公園では桜が咲いたという話▼多くの人が集まって花見を楽しんでいたようだ▼"
    "昔の人も同じように花を見上げたのだろうか"
)


@pytest.mark.parametrize(("prose", "width"), [(NEWS, 12), (NEWS, 13), (NEWS, 20), (COLUMN, 20)])
def test_narrow_wrapping_is_undone_in_text_and_word(prose, width):
    lines = [prose[at : at + width] for at in range(0, len(prose), width)]
    document = docx.Document()
    for line in lines:
        document.add_paragraph(line)
    clean = read({"a.txt": prose})
    assert read({"a.txt": "\n".join(lines)}) == read({"a.docx": saved(document)}) == clean


@pytest.mark.parametrize(("before", "after"), [("Title\n\n", ""), ("", "\n\nThe Daily")])
def test_a_title_or_footer_does_not_join_the_paragraphs(before, after):
    (text,) = read({"a.txt": f"{before}Para one\nPara two\nPara three{after}"}, language="en")
    assert list(map(len, text.paragraphs)) == [1, 1, 1, 1]


COMPATIBILITY = 'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'


@pytest.mark.parametrize(
    ("xml", "shown"),
    [
        ("<w:r {}><w:rPr><w:vanish/></w:rPr><w:t>秘密</w:t></w:r>", ""),
        ('<w:r {}><w:rPr><w:vanish w:val="0"/></w:rPr><w:t>公然</w:t></w:r>', "公然"),
        (r'<w:fldSimple {} w:instr="EQ \o\ad(\s\up 9(あめ),雨)"/>', "雨"),
        (
            f"<w:r {{}}><mc:AlternateContent {COMPATIBILITY}><mc:Choice><w:t>?</w:t></mc:Choice>"
            "<mc:Fallback><w:t>😀</w:t></mc:Fallback></mc:AlternateContent></w:r>",
            "😀",
        ),
    ],
)
def test_word_gives_what_its_page_shows_without_the_contents(xml, shown):
    document = docx.Document()
    document.add_paragraph("天気\t1", document.styles.add_style("toc 1", 1))
    paragraph = document.add_paragraph("今日は")
    paragraph._p.append(parse_xml(xml.format(nsdecls("w"))))
    paragraph.add_run("だ。")
    assert read({"a.docx": saved(document)}, language="ja")[0].sentences == [f"今日は{shown}だ。"]
