"""A file is read rightly or asked about, and never garbled."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer import CorpusError
from summarizer.formats.decoding import decode
from summarizer.formats.reading import AmbiguousError
from tests.samples import make_text
from tests.summarizer.formats.files import read, zipped

ENGLISH = " ".join(make_text(30).sentences)
POLISH = "Świetlica będzie otwarta dłużej. Mieszkańcy są zadowoleni, choć część książek zaginęła."
RUSSIAN = "Городской совет отклонил проект новой библиотеки. Жители города недовольны."
PROSE = {
    "cp932": "町の図書館は来月から夜九時まで開く。利用者の声に応えた。",
    "euc-jp": "町の図書館は来月から夜九時まで開く。利用者の声に応えた。",
    "iso-2022-jp": "町の図書館は来月から夜九時まで開く。利用者の声に応えた。",
    "gbk": "市图书馆从下个月起开放到晚上九点。这是为了回应读者的要求。",
    "big5": "市立圖書館從下個月起開放到晚上九點。這是為了回應讀者的要求。",
    "cp949": "시립 도서관은 다음 달부터 밤 아홉 시까지 문을 연다. 이용자들의 요청에 따른 것이다.",
    "cp874": "ห้องสมุดของเมืองจะเปิดถึงสามทุ่มตั้งแต่เดือนหน้า ตามคำขอของผู้ใช้บริการ",
    "iso8859-2": POLISH,
    "cp1250": POLISH,
    "cp1251": RUSSIAN,
    "koi8-r": RUSSIAN,
    "cp866": RUSSIAN,
    "cp1252": "Die Bücherei öffnet länger, weil die Bürger es wünschen. Das freut die Schüler.",
    "cp1253": "Η βιβλιοθήκη της πόλης θα μένει ανοιχτή ως τις εννέα το βράδυ.",
    "cp1254": "Şehir kütüphanesi akşam dokuza kadar açık kalacağını açıkladı.",
    "cp1255": "הספרייה העירונית תהיה פתוחה עד תשע בערב החל מהחודש הבא.",
    "cp1256": "رفض مجلس المدينة مشروع المكتبة الجديدة. السكان غير راضين.",
}
NAMES = [
    *(
        (code, name)
        for code in ["cp932", "euc-jp"]
        for name in "山田 佐藤 林 鈴木花子 田中".split()
    ),
    *[("gbk", "王伟"), ("big5", "陳怡君"), ("cp949", "김민준"), ("cp1251", "Ольга")],
    *[("iso8859-2", "Dvořák"), ("cp1252", "Müller"), ("cp932", "“No,”")],
]


@pytest.mark.parametrize("encoding", PROSE)
def test_prose_needs_no_question(encoding):
    prose = PROSE[encoding]
    assert read({"a.txt": prose.encode(encoding)}) == read({"a.txt": prose})


@pytest.mark.parametrize(("encoding", "name"), NAMES)
@given(rows=st.integers(0, 300), words=st.integers(0, 250))
def test_a_table_with_one_name_is_read_rightly_or_the_right_encoding_is_offered(
    encoding, name, rows, words
):
    prose = " ".join(ENGLISH.split()[:words])
    table = f"id,author,text\n0,{name},{prose}\n" + "".join(f"{n},s{n},\n" for n in range(rows))
    content = table.encode(encoding)
    try:
        readings = [decode(content)]
    except AmbiguousError as question:
        readings = [decode(content, choice) for choice in question.choices]
    assert table in readings


def test_the_question_shows_each_reading_and_its_answer_spares_unicode_files():
    table = "text_id,annotator,position\na,山田,0\n"
    files = {"a.txt": "Café society met. It rained.", "v.csv": table.encode("euc-jp")}
    with pytest.raises(AmbiguousError, match=r"v\.csv: its encoding is unclear") as asked:
        read(files)
    assert asked.value.option == "encoding"
    assert {"euc-jp: 山田", "cp1252: »³ÅÄ"} <= set(str(asked.value).splitlines())
    (text,) = read(files, encoding="euc-jp")
    assert (text.sentences[0], text.ballots) == ("Café society met.", {"山田": [0]})


def test_a_table_from_japanese_excel_needs_no_question():
    table = "記事番号,学籍番号,文番号\r\n" + "".join(f"{n // 9},s{n},0\r\n" for n in range(500))
    assert decode(table.encode("cp932")) == table


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("gbk", "作业1"),
        ("cp949", "보고서"),
        ("cp866", "новости/библиотека"),
        ("cp932", "report_林"),
    ],
)
def test_a_zips_names_are_read_in_their_own_encoding(encoding, name):
    (text,) = read({"a.zip": zipped({f"{name}.txt": "It rained."}, encoding)})
    assert text.id == name


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("gbk", "王伟"), ("euc-jp", "山田"), ("cp850", "Müller"), ("cp852", "Dvořák")],
)
def test_a_zip_whose_names_are_unclear_is_refused(encoding, name):
    with pytest.raises(CorpusError, match=r"a\.zip: .*encoding is unclear; unpack it"):
        read({"a.zip": zipped({f"{name}.txt": "It rained."}, encoding)})
