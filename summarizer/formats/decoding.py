"""Bytes to text. An encoding that the bytes leave in doubt is asked for."""

import re
from itertools import islice

import chardet

from summarizer.formats.faults import AmbiguousError
from summarizer.messages import _
from summarizer.text import CorpusError

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]
LEGACY = """cp932 euc-jp cp1252 gb18030 big5 cp949 cp874 cp1250 iso8859-2 cp1251 koi8-r koi8-u cp866
iso8859-5 cp1253 iso8859-7 cp1254 cp1255 cp1256 iso8859-6 cp1257 mac-roman cp850""".split()
# The least score that is believed, if not 0.08. Any bytes fit the last two, which only compete.
FLOORS: dict[str | None, float] = {"cp932": 0, "cp1252": 0.03, "mac-roman": 2, "cp850": 2}
GARBLED = re.compile("[\x80-\x9f\uf8f0-\uf8f3\ufffd]")  # what codecs make of unassigned bytes
WORD = re.compile(rb"[0-~]{0,12}[\x80-\xff][0-\xff]*")


def decode(content: bytes, encoding: str | None = None, *, names: bool = False) -> str:
    return decoded(content, encoding, names=names)[0]


def decoded(content: bytes, encoding: str | None, *, names: bool = False) -> tuple[str, str]:
    """Return the text and its encoding.

    Unicode outranks `encoding`, which serves a whole import. `names` with no sign are CP932.
    """
    best, *others = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        compat_names=False,
        include_encodings=[*UNICODE, *LEGACY, "ascii", "utf-16-le", "utf-16-be", "iso-2022-jp"],
        no_match_encoding="cp932" if names else "mac-roman",
    )
    name, score = best["encoding"], best["confidence"]
    if name not in UNICODE:
        name = encoding or ("cp932" if names and score < 0.005 else name)
    try:
        text = content.decode(name or "undefined")
    except UnicodeError:
        message = _("this is not a text file, is damaged or has another encoding; save it as UTF-8")
        raise CorpusError(message) from None
    readings = ((content.decode(o["encoding"] or "", "replace"), o["confidence"]) for o in others)
    rival = next((s for other, s in readings if other != text and not GARBLED.search(other)), 0)
    # ASCII raises all scores alike, so a long file's lead is weighed by the bytes that were scored.
    leads = score >= 1.3 * rival or (score - rival) * min(len(content), 2**14) >= 15
    is_clear = not GARBLED.search(text) if name == "cp932" else leads
    if encoding or (is_clear and score >= FLOORS.get(name, 0.08)):
        return text.removeprefix("\ufeff"), name or ""
    raise _question(content)


def _question(content: bytes) -> AmbiguousError:
    """List the encodings that fit, each with its reading of the word on which they differ most."""
    fitting = [name for name in LEGACY if not GARBLED.search(content.decode(name, "replace"))]
    words = (found[0] for found in islice(WORD.finditer(content), 1000))
    word = max(words, key=lambda w: len({w.decode(e, "replace") for e in fitting}), default=b"")
    lines = [f"{name}: {word.decode(name, 'replace')[:40]}" for name in fitting]
    question = _("its encoding is unclear or mixed; save it as UTF-8, or choose one of these")
    return AmbiguousError("\n".join([question, *lines]), "encoding", fitting)
