"""A release, zipped or unpacked: its checksums, and the texts whose wording it withholds."""

import hashlib
from collections.abc import Iterator
from typing import Any

from summarizer.formats.decoding import decode
from summarizer.formats.entries import Context, Withheld
from summarizer.formats.files import File
from summarizer.formats.json_values import line_place, parse_json
from summarizer.formats.records import check_characters
from summarizer.formats.release.outlines import VERSION
from summarizer.messages import _
from summarizer.text import EXCLUDED, CorpusError

CHECKSUMS = "SHA256SUMS"
WITHHELD = "texts.withheld.jsonl"
WORDED = "texts.jsonl"

# What a withheld record must hold in every version, and in each: strings, and lists of such types.
NONE = type(None)
STRINGS = ("id", "genre", "language")
LISTS: dict[str, tuple[type, ...]] = {
    "paragraph_sizes": (int,),
    "lengths": (int,),
    "spacing": (str,),
}
STRINGS_1 = (*STRINGS, "id_hash", "title_hash", "abstract_hash", "text_hash")
LISTS_1 = LISTS | {"hashes": (str,), "heading_hashes": (str, NONE)}
STRINGS_2 = (*STRINGS, "title")
LISTS_2 = LISTS | {"hashes": (str, NONE), "punctuation": (str, NONE)}


def without_release_extras(files: list[File], context: Context) -> list[File]:
    """Check each release, and keep only its texts: its other files are made from them."""
    placed = {file.place: file for file in files}
    extras = set()
    for sums in (file for file in files if file.path.name == CHECKSUMS):
        folder = sums.place.removesuffix(CHECKSUMS)
        with context.faults.at(sums.place):
            listed = {line[66:]: line[:64] for line in decode(sums.read()).splitlines() if line}
            extras.add(sums.place)
            if WITHHELD not in listed and WORDED not in listed:
                continue
            for name, checksum in listed.items():
                file = placed.get(folder + name)
                if file is None or hashlib.sha256(file.load()).hexdigest() != checksum:
                    raise CorpusError(
                        _("%(name)s is missing or changed; get the release again") % {"name": name}
                    )
            extras |= {folder + name for name in listed.keys() - {WITHHELD, WORDED}}
    return [file for file in files if file.place not in extras]


def read_withheld(file: File, context: Context) -> Iterator[Withheld]:
    for number, line in enumerate(decode(file.read()).rstrip().split("\n"), 1):
        place = f"{file.place}, {line_place(number)}"
        with context.faults.at(place):
            fields = parse_json(line)
            check_characters(fields)
            if not isinstance(fields, dict) or not _is_whole(fields):
                raise CorpusError(_("this is not a text of a release; get the release again"))
            fields.setdefault("punctuation", [None] * len(fields["lengths"]))
            yield Withheld(place, fields)


def _is_whole(fields: dict[str, Any]) -> bool:
    strings, lists = (STRINGS_2, LISTS_2) if "version" in fields else (STRINGS_1, LISTS_1)
    if not all(
        isinstance(fields.get(key), list) and all(isinstance(item, kinds) for item in fields[key])
        for key, kinds in lists.items()
    ):
        return False
    sizes, lengths = fields["paragraph_sizes"], fields["lengths"]
    by_sentence = lists.keys() - {"paragraph_sizes", "heading_hashes"}
    return (
        fields.get("version", VERSION) == VERSION
        and all(isinstance(fields.get(key), str) for key in strings)
        and all(isinstance(fields.get(key), dict) for key in ("citation", "ballots"))
        and isinstance(fields.get(EXCLUDED, {}), dict)
        and min([*lengths, *sizes], default=0) > 0
        and "" not in fields["hashes"]
        and all(len(fields[key]) == sum(sizes) for key in by_sentence)
    )
