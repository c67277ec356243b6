"""A release, zipped or unpacked: its checksums, and the texts whose wording it withholds."""

import hashlib
from collections.abc import Iterator
from typing import Any

from summarizer.corpus.decoding import decode
from summarizer.corpus.entries import Context, Withheld
from summarizer.corpus.files import File
from summarizer.corpus.readers.json_records import line_place, parse_json
from summarizer.corpus.records import check_characters
from summarizer.corpus.text import CorpusError
from summarizer.messages import _

CHECKSUMS = "SHA256SUMS"
WITHHELD = "texts.withheld.jsonl"
WORDED = "texts.jsonl"

STRINGS = ("id", "genre", "language", "id_hash", "title_hash", "abstract_hash", "text_hash")
LISTS: dict[str, tuple[type, ...]] = {
    "paragraph_sizes": (int,),
    "lengths": (int,),
    "hashes": (str,),
    "spacing": (str,),
    "heading_hashes": (str, type(None)),
}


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
            yield Withheld(place, fields)


def _is_whole(fields: dict[str, Any]) -> bool:
    if not all(
        isinstance(fields.get(key), list) and all(isinstance(item, kinds) for item in fields[key])
        for key, kinds in LISTS.items()
    ):
        return False
    sizes, lengths = fields["paragraph_sizes"], fields["lengths"]
    return (
        all(isinstance(fields.get(key), str) for key in STRINGS)
        and isinstance(fields.get("citation"), dict)
        and min([*lengths, *sizes], default=0) > 0
        and sum(sizes) == len(lengths) == len(fields["hashes"]) == len(fields["spacing"])
    )
