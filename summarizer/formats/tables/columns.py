"""What a table's columns mean, by the names that people give them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from summarizer.formats.faults import AmbiguousError
from summarizer.messages import _, gettext_noop

# In order of preference, and folded as `fold` does.
SYNONYMS = {
    "id": "textid docid documentid articleid textno docno documentno articleno textnumber "
    "articlenumber 記事id 文書id 文章id テキストid 記事番号 記事no 文書番号 文章番号 "
    "id key 識別子 doc no 番号",
    "title": "title headline subject タイトル 題名 表題 題 件名 記事名 見出し",
    "genre": "genre category topic ジャンル カテゴリ カテゴリー 分類 種別 種類 分野",
    "language": "language lang 言語",
    "abstract": "abstract summary highlights abstracttext 要約 要旨 概要 抄録",
    "text": "text body content contents fulltext bodytext articletext articlebody article document "
    "本文 テキスト 記事本文 内容 文章 全文 記事",
    "sentence": "sentence sentencetext 文 センテンス",
    "paragraph": "paragraph paragraphnumber paragraphno 段落 段落番号",
    "heading": "heading sectionheading 小見出し",
    "position": "position positions sentenceposition sentenceindex sentencenumber sentenceno "
    "sentenceid sentid pos 文番号 文id 文位置 位置",
    "annotator": "annotator annotatorid voter voterid student studentid user userid rater judge "
    "raterid coder labeler worker workerid participant 投票者 投票者id 回答者 評価者 作業者 "
    "注釈者 アノテーター アノテータ 被験者 学生 生徒 学籍番号",
    "picked": "picked selected chosen ispicked isselected ischosen vote voted votes important "
    "isimportant label 選択 投票 重要 採用",
    "excluded": "excluded 除外",
    "simulated": "simulated",
    "other_keys": "otherkeys",
}
ROLES = {
    name: (role, rank)
    for role, names in SYNONYMS.items()
    for rank, name in enumerate(names.split())
}
TEXT_FIELDS = ("id", "title", "genre", "language", "abstract", "text")
VAGUE_IDS = frozenset({"id", "key", "no", "番号"})  # these may as well number the rows
# Columns that say nothing of which sentences a ballot picks.
ASIDES = frozenset(
    "order seconds time timestamp date comment comments note notes reason class group age grade "
    "row index column1 unnamed0 duration year starttime completiontime totalpoints "
    "順番 秒 時間 時刻 日時 日付 "
    "タイムスタンプ 開始時刻 完了時刻 コメント 備考 理由 クラス 組 学年 年齢 出席番号".split()
)
PARTS = frozenset("section sectionname chapter page line speaker 章 節 ページ 頁 話者".split())
TOTALS = frozenset(
    "total totals sum count average mean summe gesamt σ "
    "合計 計 小計 総計 平均 票数 得票 得票数".split()
)
# These name the annotator only in a table that holds no wording.
PEOPLE = frozenset(
    "studentnumber studentno email emailaddress username respondent name yourname studentname "
    "学生番号 メール メールアドレス ユーザー名 氏名 名前 お名前".split()
)
MAY_BE_VOTES = gettext_noop("%(columns)s may hold votes. What does it mean?")
SEPARATORS = re.compile(r"[\s_.:\-\ufeff]+")


def fold(header: str) -> str:
    return _fold(header[:200])


@lru_cache(4096)  # each record of a JSON file repeats its keys
def _fold(header: str) -> str:
    return SEPARATORS.sub("", unicodedata.normalize("NFKC", header).casefold())


def role_of(header: str) -> str:
    """Name a header's role, or "". Further picks are numbered: 文番号2, position_3."""
    name = fold(header)
    if name in ROLES:
        return ROLES[name][0]
    return "position" if ROLES.get(name.rstrip("0123456789"), [""])[0] == "position" else ""


def find_roles(
    headers: Sequence[str], text_column: str | None, *, ask: bool = True
) -> dict[str, int]:
    """Map each role to its column. Where two columns might be the text, it asks."""
    names = [fold(header) for header in headers]
    chosen = names.index(fold(text_column)) if text_column and fold(text_column) in names else None
    ranked = sorted((*ROLES[name], at) for at, name in enumerate(names) if name in ROLES)
    roles = {role: at for role, _, at in reversed(ranked) if at != chosen}
    if "annotator" in roles and "position" not in roles:
        numbered = [at for at, header in enumerate(headers) if role_of(header) == "position"]
        roles |= {"position": numbered[0]} if numbered else {}
    rivals = [headers[at] for role, _, at in ranked if role == "text"]
    if chosen is not None:
        roles["sentence" if ROLES.get(names[chosen], [""])[0] == "sentence" else "text"] = chosen
    elif ask and len(rivals) > 1:
        raise ask_for_text(rivals)
    return roles


def chosen_meanings(choices: Sequence[str], place: str, headers: Sequence[str]) -> dict[int, str]:
    """Apply options such as `note=ignore`, `s01..s30=marks` or `votes.csv:who=annotator`."""
    chosen: dict[int, str] = {}
    folded = {fold(header): at for at, header in enumerate(headers)} if choices else {}
    for choice in choices:
        name, _equals, meaning = choice.removeprefix(f"{place}:").rpartition("=")
        ends = [name] if name in headers else name.split("..", 1)
        found = [
            headers.index(end) if end in headers else folded.get(fold(end), -1) for end in ends
        ]
        if min(found) >= 0:
            chosen |= dict.fromkeys(range(min(found), max(found) + 1), meaning)
    return chosen


def ask_for_text(headers: Sequence[str]) -> AmbiguousError:
    choices = [header.strip() for header in headers if header.strip()]
    listed = ", ".join(f'"{choice[:40]}"' for choice in choices[:30])
    return AmbiguousError(
        _("which column is the text? It has %(listed)s") % {"listed": listed},
        "text_column",
        choices,
    )
