"""Plain text for what a page shows by position or by font: raised, lowered and symbol signs."""

import re

RAISED = dict(
    zip(
        "0123456789+-−–=()abcdefghijklmnoprstuvwxyzT",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ",
        strict=True,
    )
)
LOWERED = dict(
    zip("0123456789+-−–=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)
)
# Ordinal endings, citations and signs such as ® mean the same on the line.
LEVEL = re.compile(r"st|nd|rd|th|(?:\[[^\[\]]*\][,\s]*)+|[^\w+−-]*")
CITATIONS = re.compile(r"\d{1,3}(?:, ?\d{1,3})+")
TERM = re.compile(r"\d+(?:\.\d+)?|[^\W\d]|\([^()]*\)")

# Adobe's Symbol encoding from 0x20 and from 0xA0, without the pieces of tall brackets.
SYMBOL = dict(
    enumerate(
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
        "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0x20,
    )
) | dict(
    enumerate(
        "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
        0xA0,
    )
) | {0xF1: "⟩", 0xF2: "∫"}  # fmt: skip
# Those that Word's AutoCorrect and its lists put in.
WINGDINGS = dict(
    zip(
        b" JKLlno\xa7\xa8\xd8\xdf\xe0\xe1\xe2\xe7\xe8\xef\xf0\xf3\xfb\xfc\xfd\xfe",
        " ☺😐☹●■□▪◻➢←→↑↓←→⇦⇨⇔✗✓☒☑",
        strict=True,
    )
)
SYMBOL_FONTS = {"symbol": SYMBOL, "wingdings": WINGDINGS} | {
    name: {0x20: " "} for name in ("wingdings 2", "wingdings 3", "webdings")
}
PRIVATE = range(0xF020, 0xF100)  # where Windows puts a symbol font's characters


def raised(text: str) -> str:
    if CITATIONS.fullmatch(text.strip()):
        return "".join(RAISED.get(character, character) for character in text)
    return _shifted(text, RAISED, "^")


def lowered(text: str) -> str:
    return _shifted(text, LOWERED, "_")


def _shifted(text: str, forms: dict[str, str], sign: str) -> str:
    core = text.strip()
    if LEVEL.fullmatch(core):
        return text
    if set(core) <= forms.keys():
        return "".join(forms.get(character, character) for character in text)
    return text.replace(core, sign + grouped(core))


def grouped(expression: str) -> str:
    """Put brackets around all but a single number or letter."""
    return expression if TERM.fullmatch(expression) else f"({expression})"


def in_font(text: str, font: str) -> str:
    """Spell a symbol font's characters in Unicode. An unknown picture leaves a visible �."""
    table = SYMBOL_FONTS.get(font.lower())
    if table is None:
        return text
    codes = (code & 0xFF if code in PRIVATE else code for code in map(ord, text))
    return "".join(table.get(c, "\ufffd" if 0x20 < c < 0x100 else chr(c)) for c in codes)
