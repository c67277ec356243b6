import subprocess
import sys
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.sentences import boundaries
from summarizer.language.identify import sentence_gap
from summarizer.language.sentences import split_line, split_text, suspicious
from tests.samples import make_text


@pytest.mark.parametrize(
    ("language", "prose", "paragraphs"),
    [
        (
            "en",
            "Dr. Li paid $3.50. Why?\n\nNo one knows.",
            [["Dr. Li paid $3.50.", "Why?"], ["No one knows."]],
        ),
        ("en", "One. Two.\r\nThree.", [["One.", "Two."], ["Three."]]),
        ("ja", "「行く。帰る。」と言った。次だ。", [["「行く。帰る。」と言った。", "次だ。"]]),
        ("ja", "■見出し\n本文だ。\n \n　次の段落。", [["■見出し", "本文だ。"], ["次の段落。"]]),
        ("he", "שלום. מה 😀 שלומך? טוב", [["שלום.", "מה 😀 שלומך?", "טוב"]]),
        ("en", " \n ", []),
    ],
)
def test_splitting(language, prose, paragraphs):
    assert split_text(prose, language) == paragraphs


@pytest.mark.parametrize("width", [40, 72, 100])
def test_hard_wrapped_english_is_split_like_unwrapped(width):
    paragraphs = make_text(16).paragraphs
    prose = "\n\n".join(textwrap.fill(" ".join(paragraph), width) for paragraph in paragraphs)
    assert split_text(prose, "en") == paragraphs


def test_hard_wrapped_japanese_is_joined_without_spaces():
    sentences = ["町の図書館は来月から夜九時まで開くことになった。", "利用者の声に応えた。"] * 3
    assert split_text(textwrap.fill("".join(sentences), 20), "ja") == [sentences]


MAILS = {
    "en": [
        "The committee has agreed to move the spring workshop to the library, as the hall is shut.",
        "Please tell your students before Friday.",
    ],
    "ja": [
        "来週の研究会は、会場の改修工事のため、中央図書館の会議室で行うことになりました。",
        "学生には金曜日までにお知らせください。",
    ],
}


@pytest.mark.parametrize(
    ("language", "width"), [("en", 50), ("en", 60), ("en", 72), ("en", 78), ("ja", 25), ("ja", 35)]
)
def test_a_short_mail_is_joined_though_most_of_its_lines_are_short(language, width):
    head = ["From: a@example.org", "To: b@example.org", "Subject: Workshop", "", "Hi all,"]
    foot = ["Thanks,", "The office", "Room 12", "office@example.org"]
    body = textwrap.wrap(sentence_gap(language).join(MAILS[language]), width)
    paragraphs = split_text("\n".join([*head, *body, *foot]), language)
    found = [sentence for paragraph in paragraphs for sentence in paragraph]
    assert found == [*filter(None, head), *MAILS[language], *foot]


def test_japanese_that_is_broken_after_its_commas_is_joined():
    first, second = MAILS["ja"]
    prose = "\n".join(["各位", "", first.replace("、", "、\n"), second, "", "以上", "事務室"])
    assert [s for paragraph in split_text(prose, "ja") for s in paragraph][1:3] == [first, second]


def test_a_long_heading_over_a_list_is_not_taken_for_wrapping():
    lines = ["What to bring to the spring workshop", "Pens", "paper", "A laptop", "That is all."]
    assert split_text("\n".join(lines), "en") == [[line] for line in lines]


def test_a_sentence_on_each_line_is_not_taken_for_wrapping():
    sentences = make_text(16).sentences
    assert split_text("\n".join(sentences), "en") == [[sentence] for sentence in sentences]


def test_a_very_long_line_keeps_its_sentences():
    sentences = make_text(500).sentences
    assert split_text(" ".join(sentences), "en") == [sentences]


@given(
    st.text("aB 。．.!?「」\"'«»()[]:-\n\t…😀あと3।؟▼▲\u3000\u200b\xad", max_size=200),
    st.sampled_from(["en", "ja", "he", "de", "zh", "hy", "th"]),
)
def test_splitting_keeps_every_character_but_white_space(prose, language):
    sentences = [sentence for paragraph in split_text(prose, language) for sentence in paragraph]
    assert "".join("".join(sentences).split()) == "".join(prose.split())
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("ja", "彼は（「行く。」と言った。本当だ。）去った。|2021年のことだ。"),
        ("ja", "「もう帰る。」|彼は去った。|「え？」と聞いた。|「君の名は。」を見た。"),
        ("ja", "「閉じない。|次だ。|「閉じる。」と言う。"),
        ("ja", '27"の画面だ。|32"もある。'),
        ("ja", "「一だ。|二だ。|三だ。|四だ。|五だ。|六だ。」と言った。|次だ。"),
        ("ja", "本当か！？|えっ！と思った。|そうか……。|まあ…いい！！|とても良い。"),
        ("ja", "１．値は３．５である．|Ｕ．Ｓ．Ａ．の例を示す．|3.5倍だ."),
        ("ja", "https://example.com/a.b?c=1を見よ。|Yahoo!ニュースだ。"),
        ("ja", "𠮷野家へ行った！😀|うまい。"),
        ("en", 'He is 6" tall.| She is not.| They said "go" then.'),
        ("en", 'He said "go.| It was late.| She said "stay" twice.'),
        ("en", '"It rained.| We ran.| He fell.| She sang.| They left."| It ended.'),
        ("en", '"It rained. We ran," he said.| Wait... what?!| No!!!!!!!| See a.example/b.c now.'),
        ("hi", "यह घर है।| वह गया॥| ठीक है।"),
        ("ar", "هل أنت هنا؟| نعم، أنا هنا.| شكرا"),
    ],
)
def test_boundaries(language, marked):
    expected = [sentence.strip() for sentence in marked.split("|")]
    assert list(split_line(marked.replace("|", ""), language)) == expected


@pytest.mark.parametrize("mark", "▼◆▲")
def test_a_columns_marks_end_paragraphs(mark):
    prose = f"春が来た。花が咲く{mark}利益は▲3.5%だった。{mark}夏を待つ。"
    expected = [["春が来た。", f"花が咲く{mark}"], [f"利益は▲3.5%だった。{mark}"], ["夏を待つ。"]]
    assert split_text(prose, "ja") == expected


def test_a_full_width_indent_starts_a_paragraph():
    assert split_text("　一だ。\n　二だ。\n\n　三だ。", "ja") == [
        ["一だ。"],
        ["二だ。"],
        ["三だ。"],
    ]


def test_long_and_short_sentences_are_suspicious():
    sentences = ["町の図書館は夜まで開く。", "１．", "あ" * 200]
    assert suspicious(sentences, "ja") == {1: "short", 2: "long"}


@pytest.mark.parametrize(
    ("name", "most"), [("aspectnews", 44), ("scisumm", 1400), ("ja-wikipedia-sentences", 0)]
)
def test_false_and_missed_boundaries_in_a_corpus(corpus, name, most):
    texts = corpus(name)
    language = texts[0].language
    paragraphs = [paragraph for text in texts for paragraph in text.paragraphs]
    lines = map(sentence_gap(language).join, paragraphs)
    split = [list(split_line(line, language)) for line in lines]
    assert len(boundaries(split) ^ boundaries(paragraphs)) <= most


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("inspec-", "tion", "inspec-tion"),
        ("well-", "known", "well-known"),
        ("inspec\xad", "tion", "inspec\xadtion"),
        ("1990–", "1995", "1990–1995"),
        ("pre-", "and post-war", "pre- and post-war"),
        ("bridge -", "the old one", "bridge - the old one"),
    ],
)
def test_a_word_broken_at_a_line_end_is_joined_and_keeps_its_hyphen(end, start, joined):
    first, last = "The council spoke for most of Tuesday evening about the", "report of the year."
    assert split_text(f"{first} {end}\n{start} {last}", "en") == [[f"{first} {joined} {last}"]]


def test_japanese_is_split_without_loading_the_word_lists():
    code = (
        "import sys; from summarizer.language.sentences import split_text;"
        "split_text('雨だ。行くか？と聞いた。', 'ja'); assert 'yasbd' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("count", [13, 20, 35])
def test_japanese_with_much_ascii_is_rejoined_when_wrapped_by_characters(count):
    sentences = ["新しいBluetoothKeyboardは来月から店頭に並ぶ。", "価格は12800円になるという。"] * 4
    prose = "".join(sentences)
    wrapped = "\n".join(prose[start : start + count] for start in range(0, len(prose), count))
    (paragraph,) = split_text(wrapped, "ja")
    assert paragraph == sentences


def test_japanese_wrapped_between_words_keeps_its_spaces():
    lines = [
        "新しい端末は来月から店頭に並び、",
        "Androidで動く。画面は明るく、Google",
        "Playにも対応していると同社は説明す",
        "る。電池は三日ほど持つという話だが、",
        "実際はまだ分からない。",
    ]
    assert "Google Play" in split_text("\n".join(lines), "ja")[0][1]


def test_a_break_before_a_full_width_space_is_no_indent_in_a_text_without_indents():
    prose = "町の図書館が夜まで開くとは驚いた！\u3000と利用者の一人は話していた。館長も喜んでいる。"
    wrapped = "\n".join(prose[start : start + 17] for start in range(0, len(prose), 17))
    assert split_text(wrapped, "ja") == split_text(prose, "ja")
