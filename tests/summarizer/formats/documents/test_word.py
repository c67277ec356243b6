import pytest

from tests.summarizer.formats.documents.samples import notes_on, text_of
from tests.summarizer.formats.files import zipped

NAMESPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)
STYLES = (
    '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Answer"><w:basedOn w:val="Secret"/></w:style>'
    '<w:style w:styleId="Power"><w:rPr><w:vertAlign w:val="superscript"/></w:rPr></w:style>'
)
UP, DOWN = (f'<w:vertAlign w:val="{shift}script"/>' for shift in ("super", "sub"))
ANSWER = '<w:rStyle w:val="Answer"/>'


def run(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*runs, look=""):
    return f"<w:p><w:pPr>{look}</w:pPr>{''.join(runs)}</w:p>"


def math(name, **parts):
    inner = "".join(
        f"<m:{key}><m:r><m:t>{text}</m:t></m:r></m:{key}>" for key, text in parts.items()
    )
    return f"<m:oMath><m:{name}>{inner}</m:{name}></m:oMath>"


def docx(*paragraphs):
    parts = {
        "word/document.xml": f"<w:document {NAMESPACES}><w:body>{''.join(paragraphs)}</w:body>"
        "</w:document>",
        "word/styles.xml": f"<w:styles {NAMESPACES}>{STYLES}</w:styles>",
    }
    return zipped(parts)


def sentences(*paragraphs):
    return text_of("a.docx", docx(*paragraphs), language="en").sentences


@pytest.mark.parametrize(
    ("xml", "shown"),
    [
        (run("5 ") + '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>' + run("g"), "5 μg"),
        (run("5 ") + run("m", '<w:rFonts w:ascii="Symbol"/>') + run("g"), "5 μg"),
        (run("10") + run("-", UP) + run("6", UP), "10⁻⁶"),
        (run("10") + run("6", '<w:rStyle w:val="Power"/>'), "10⁶"),
        (run("10") + run("1.5", UP), "10^1.5"),
        (run("the 2") + run("nd", UP) + run(" CO") + run("2", DOWN), "the 2nd CO₂"),
        (run("1") + math("f", num=2, den=3), "1 2/3"),
        (math("f", num="a+b", den=2), "(a+b)/2"),
        (math("sSup", e="x", sup=2), "x²"),
        (math("rad", deg="", e="x+1"), "√(x+1)"),
        (run("it") + run(" all", ANSWER) + run(" back", "<w:strike/>"), "it"),
        (run("it", ANSWER + '<w:vanish w:val="0"/>'), "it"),
    ],
)
def test_a_run_reads_as_the_page_shows_it(xml, shown):
    assert sentences(paragraph(run("We took "), xml, run(" home."))) == [f"We took {shown} home."]


@pytest.mark.parametrize(
    "look",
    ['<w:framePr w:dropCap="drop"/>', "<w:rPr><w:del/></w:rPr>", "<w:rPr><w:vanish/></w:rPr>"],
)
def test_a_drop_cap_or_a_removed_paragraph_mark_ends_no_sentence(look):
    first, second = paragraph(run("T"), look=look), paragraph(run("he river rose."))
    assert sentences(first, second) == ["The river rose."]


def test_a_paragraph_that_its_style_hides_is_left_out():
    hidden = paragraph(run("The answer is two."), look='<w:pStyle w:val="Answer"/>')
    paragraphs = hidden, paragraph(run("The river rose."))
    assert sentences(*paragraphs) == ["The river rose."]
    assert 'left out: "The answer is two."' in notes_on("a.docx", docx(*paragraphs))
