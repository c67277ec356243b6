"""What depends on a text's language: its sentences, their words and their endings."""
# mypy: implicit-reexport
# ruff: noqa: F401

from typing import TYPE_CHECKING

from summarizer.runtime.exports import lazy_exports

if TYPE_CHECKING:
    from summarizer.language.direction import text_direction
    from summarizer.language.fingerprints import fingerprint
    from summarizer.language.identify import base_language, sentence_gap
    from summarizer.language.sentences import suspicious
else:
    __getattr__, __dir__, __all__ = lazy_exports(__file__)
