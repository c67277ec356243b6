"""Equations on one line, such as (a+b)/2 or √(x²+1)."""

from collections.abc import Callable

from summarizer.formats.documents.notation import grouped, lowered, raised
from summarizer.formats.documents.word_xml import Element, attribute, find, name_of, value


def fraction(numerator: str, denominator: str) -> str:
    return f"{grouped(numerator)}/{grouped(denominator)}"


def equation_text(element: Element, run_text: Callable[[Element], str]) -> str:
    """Spell one of Word's (ECMA-376 part 1, section 22.1)."""
    name = name_of(element)
    if name == "r":
        return run_text(element)
    if name.endswith("Pr") or name in ("del", "moveFrom"):
        return ""
    parts = [(name_of(child), equation_text(child, run_text)) for child in element]
    named = dict(parts)
    base = named.get("e", "")
    scripts = lowered(named.get("sub", "")) + raised(named.get("sup", ""))
    items = [text for kind, text in parts if kind in ("e", "mr", "oMath")]

    def sign(setting: str, default: str) -> str:
        found = find(element, f"{name}Pr/{setting}")
        return default if found is None else attribute(found, "val")

    match name:
        case "f" if value(element, "fPr/type") == "noBar":
            return f"{named.get('num', '')}; {named.get('den', '')}"
        case "f":
            return fraction(named.get("num", ""), named.get("den", ""))
        case "sSup" | "sSub" | "sSubSup":
            return (base if base.isalnum() else grouped(base)) + scripts
        case "sPre":
            return scripts + base
        case "rad":
            return f"{raised(named.get('deg', ''))}√{grouped(base)}"
        case "nary":
            return f"{sign('chr', '∫')}{scripts} {base}"
        case "d":
            return sign("begChr", "(") + sign("sepChr", "|").join(items) + sign("endChr", ")")
        case "func":
            return named.get("fName", "") + ("" if base.startswith("(") else " ") + base
        case "limLow":
            return base + lowered(named.get("lim", ""))
        case "limUpp":
            return base + raised(named.get("lim", ""))
        case "acc":
            return grouped(base) + sign("chr", "\u0302")
        case "bar":
            return grouped(base) + ("\u0305" if sign("pos", "bot") == "top" else "\u0332")
        case "mr":
            return ", ".join(items)
        case "m" | "eqArr" | "oMathPara":
            return "; ".join(items)
    return _side_by_side(parts)


def mathml_text(element: Element) -> str:
    if element.tag in ("annotation", "annotation-xml"):
        return ""
    parts = [("f" if child.tag == "mfrac" else "", mathml_text(child)) for child in element]
    match element.tag, [text for _kind, text in parts]:
        case _, []:
            return str(element.text or "").strip().strip("\u2061\u2062")  # invisible operators
        case "mfrac", [numerator, denominator]:
            return fraction(numerator, denominator)
        case "msup" | "mover", [base, above]:
            return base + raised(above)
        case "msub" | "munder", [base, below]:
            return base + lowered(below)
        case "msubsup" | "munderover", [base, below, above]:
            return base + lowered(below) + raised(above)
        case "mroot", [base, degree]:
            return f"{raised(degree)}√{grouped(base)}"
        case "msqrt", _:
            return f"√{grouped(_side_by_side(parts))}"
        case "mtable" | "mtr", items:
            return (", " if element.tag == "mtr" else "; ").join(items)
    return _side_by_side(parts)


def _side_by_side(parts: list[tuple[str, str]]) -> str:
    """Join parts, each given after its kind, which is "f" for a fraction."""
    text = ""
    for index, (kind, part) in enumerate(parts):
        # Side by side, 1 and 2/3 would read as 12/3, and 1/2 and x as 1/2x.
        beside_fraction = kind == "f" or (index > 0 and parts[index - 1][0] == "f")
        text += " " * (beside_fraction and text[-1:].isalnum() and part[:1].isalnum()) + part
    return text
