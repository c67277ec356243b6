"""Plain text with marks: Aozora Bunko's, and GitHub's in Markdown."""

import pytest

from tests.summarizer.formats.documents.samples import text_of

RULE = "-" * 55
LEGEND = f"{RULE}\n【テキスト中に現れる記号について】\n\n《》：ルビ\n（例）川《かわ》\n{RULE}\n"
WORK = (
    "［＃３字下げ］上［＃「上」は中見出し］\n\n"
    "　｜硝子戸《ガラスど》の外に※［＃「木＋世」、第3水準1-85-56］が見えた。\n"
    "　人はそろ／＼［＃「そろ／＼」に傍点］〔cafe'〕へ帰る。\n"
)
COLOPHON = "\n\n\n底本：「見本集」見本社\n入力：入力係\n青空文庫作成ファイル：\nこれは見本です。\n"


@pytest.mark.parametrize("legend", [LEGEND, ""])
@pytest.mark.parametrize("line_end", ["\n", " \r\n"])
def test_an_aozora_work_comes_without_legend_notes_and_colophon(legend, line_end):
    content = f"窓\n作者不詳\n\n{legend}\n{WORK}{COLOPHON}".replace("\n", line_end)
    text = text_of("a.txt", content.encode("cp932"))
    assert text.paragraphs == [["硝子戸の外に枻が見えた。"], ["人はそろ〳〵caféへ帰る。"]]
    assert text.headings == ["上", "上"]


def test_a_text_that_only_names_its_source_keeps_it():
    lines = ["この版は初版による。", "底本：初版本を用いた。"]
    assert text_of("a.txt", "\n".join(lines)).sentences == lines


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("It is ~~not~~ open.", ["It is open."]),
        ("~~古い話である。~~新しい話をする。", ["新しい話をする。"]),
        ("- [x] Close the gate.\n- [ ] Feed the hens.", ["Close the gate.", "Feed the hens."]),
        ("> [!NOTE]\n> The gate is shut.", ["The gate is shut."]),
        ("It holds 10<sup>6</sup> <del>big </del>fish.", ["It holds 10⁶ fish."]),
        ("It took ~5 or ~6 days.", ["It took ~5 or ~6 days."]),
    ],
)
def test_markdown_loses_githubs_marks(source, shown):
    assert text_of("a.md", source).sentences == shown
