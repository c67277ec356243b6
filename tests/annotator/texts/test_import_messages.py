import pytest
from django.utils import translation

from summarizer import CorpusError
from tests.summarizer.formats.files import read


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "id,text\n1,", "a.csv, 2行目: 本文が空です"),
        ("a.csv", "text" + ",a" * 1000, "a.csv: 列の数が上限の1,000を超えています"),
        ("a.csv", "左,右\n1,2", 'a.csv: 本文はどの列ですか？\u3000候補："左", "右"'),
        ("a.doc", "", "a.doc: .docファイルは取り込めません。.docxで保存してください"),
    ],
)
def test_the_library_speaks_the_active_language(name, content, message):
    with translation.override("ja"), pytest.raises(CorpusError) as refused:
        read({name: content})
    assert str(refused.value) == message
