"""Columns about the annotator: which they are, and reading them."""

import re
from collections.abc import Iterator, Sequence

from summarizer.formats.entries import Context, Person
from summarizer.formats.optional_keys import fits_attribute
from summarizer.formats.tables.cells import loosely
from summarizer.formats.tables.columns import ASIDES, PARTS, PEOPLE, TOTALS, fold, role_of
from summarizer.formats.tables.exports import ABOUT_ANNOTATOR
from summarizer.formats.tables.table import Table, is_prose
from summarizer.formats.tables.votes import annotator_in
from summarizer.messages import _
from summarizer.text import GROUP, CorpusError

GROUPS = frozenset("group groupname class classname グループ クラス 組 群".split())
USUAL = frozenset(
    "condition cohort age agegroup gender sex grade l1 firstlanguage nativelanguage mothertongue "
    "native nativespeaker proficiency major education nationality "
    "条件 年齢 年代 性別 学年 母語 第一言語 習熟度 専攻 学部 学科 国籍".split()
)
# Headers of what would name a person
NAMING = re.compile(
    r"name|mail|phone|address|birth|login|account|prolific|matri[ck]|number|(id|no|nr|ip|nom)$"
    r"|名|姓|番号|メール|電話|住所|生年月日|ふりがな|フリガナ"
)


def is_steady(keys: Sequence[object], cells: list[str]) -> bool:
    """Whether each key has at most one value. A blank says nothing, as in merged cells."""
    filled = {(key, loosely(cell)) for key, cell in set(zip(keys, cells, strict=True)) if cell}
    return bool(filled) and len(filled) == len({key for key, _cell in filled})


def usual_meaning(table: Table, column: int) -> str:
    """Return "group" or "attribute" for a column whose header says so."""
    name = fold(table.headers[column])
    if name not in GROUPS | USUAL or not is_steady(_people(table), table.cells(column)):
        return ""
    return "group" if name in GROUPS and not table.has("group") else "attribute"


def describes_people(table: Table, column: int) -> bool:
    """Whether a column sorts the annotators into kinds, and does not name them."""
    name, cells, people = fold(table.headers[column]), table.cells(column), _people(table)
    texts = list(zip(table.cells("id"), table.cells("title"), strict=True))
    values = set(map(loosely, set(cells))) - {""}
    described = {person for person, cell in zip(people, cells, strict=True) if cell}
    return (
        name not in ASIDES | PARTS | PEOPLE | TOTALS
        and role_of(name) in ("", "language", "genre")
        and not NAMING.search(name)
        and 1 < len(values) <= 2 * len(described) / 3
        and not any(is_prose(cell) or re.search(r"@|\d{5}", cell) for cell in set(cells))
        and is_steady(people, cells)
        and not is_steady(texts, cells)
    )


def _people(table: Table) -> Sequence[object]:
    return table.cells("annotator") if table.has("annotator") else range(len(table.rows))


def read_people(table: Table, context: Context) -> Iterator[Person]:
    names = {at: _name(table, at) for at in table.columns("attribute", "group")}
    if not names:
        return
    firsts: dict[tuple[object, ...], int] = {}  # the first row that says each thing
    for at, said in enumerate(zip(_people(table), *map(table.cells, names), strict=True)):
        firsts.setdefault(said, at)
    for row in table.rows.take(list(firsts.values())):
        annotator, cells = annotator_in(table, row), [table.at(row, at) for at in names]
        with context.faults.at(row.place):
            table.check(row)
            own = {name: cell for name, cell in zip(names.values(), cells, strict=True) if cell}
            for name, cell in own.items():
                if not fits_attribute(name, cell) or "\0" in name + cell:
                    message = _('"%(header)s" is too long, or not text, to describe an annotator')
                    raise CorpusError(message % {"header": name[:40].replace("\0", "")})
            if own:
                yield Person(row.place, annotator, own)


def _name(table: Table, column: int) -> str:
    if table.meanings[column] == "group":
        return GROUP
    header = table.headers[column]
    name = header.removeprefix(ABOUT_ANNOTATOR) if table.exported else header
    return f"{name} {column + 1}" if name == GROUP else name
