"""Records as datasets publish them: sentences in a list, with labels that mark the picks."""

import re
import reprlib
from collections.abc import Iterator
from typing import Any

from summarizer.formats.entries import Context, Record, Vote
from summarizer.formats.faults import AmbiguousError
from summarizer.formats.limits import MAX_COLUMNS
from summarizer.formats.records import KEYS
from summarizer.formats.report import Column, Layout
from summarizer.formats.tables.columns import (
    MAY_BE_VOTES,
    TEXT_FIELDS,
    ask_for_text,
    chosen_meanings,
    find_roles,
    fold,
    role_of,
)
from summarizer.messages import _
from summarizer.text import EXCLUDED, OPTIONAL_KEYS, CorpusError

# The usual keys of a record whose text is a list of sentences.
LISTED = {
    **dict.fromkeys(["sentences", "sentence", "sents", "source", "src"], "text"),
    **dict.fromkeys(["target", "tgt"], "abstract"),
    "paperid": "id",
}
LABEL = re.compile(r".*labels?|oracle.*|extract.*|(selected|picked|summary)(ids|indices|sentences)")


def is_label(key: str) -> bool:
    return role_of(key) == "picked" or bool(LABEL.fullmatch(fold(key)))


def is_strings(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, str) for v in value)


def foreign_record(place: str, value: dict[str, Any], file: str, context: Context) -> Record:
    """Rename the keys of another program's record, as a table's headers would be."""
    if isinstance(data := value.get("data"), dict) and "text" not in value:  # Label Studio
        value = {key: item for key, item in value.items() if key != "data"} | data
    value = _with_sentences_listed(value)
    keys = list(value)
    context.headers.update(dict.fromkeys(keys if context.options.column else ()))
    chosen = chosen_meanings(context.options.column, file, keys)
    ours = {at: role for role, at in _roles(value, chosen, context).items() if role in TEXT_FIELDS}
    columns = context.report.layouts.setdefault(file, Layout(file, "text", {})).columns
    fields = {}
    for at, (key, item) in enumerate(value.items()):
        if key not in columns and len(columns) < MAX_COLUMNS:
            example = (item if isinstance(item, str) else reprlib.repr(item))[:60]
            columns[key] = Column(ours.get(at) or chosen.get(at, "keep"), [example])
        if chosen.get(at) == "ignore":
            context.report.leave_out(file, f'"{key[:40]}"')
        elif at in ours:
            fields[ours[at]] = item
        else:
            displaced = key.strip().lower() in ours.values() or fold(key) == "paragraphs"
            displaced |= at in chosen and key.strip().lower() in TEXT_FIELDS
            fields[f"{key} {at + 1}" if displaced else key] = item
    return dataset_record(place, fields, file, context)


def _with_sentences_listed(value: dict[str, Any]) -> dict[str, Any]:
    """Turn "sentences": [{"text": …, "label": 1}, …] into a list for each of those keys."""
    rows = value.get("sentences")
    if not (isinstance(rows, list) and rows and all(isinstance(row, dict) for row in rows)):
        return value
    names = {key: f"sentence {key}" for key in rows[0]}
    names |= {key: "sentences" for key in rows[0] if role_of(key) in ("text", "sentence")}
    return value | {name: [row.get(key) for row in rows] for key, name in names.items()}


def _roles(value: dict[str, Any], chosen: dict[int, str], context: Context) -> dict[str, int]:
    keys, items = list(value), list(value.values())
    column = next((keys[at] for at in chosen if chosen[at] == "text"), context.options.text_column)
    is_native = "text" in (key.strip().lower() for key in keys)
    roles = find_roles(keys, column, ask=not is_native)
    if is_native:  # a corpus file's other keys stay as they are
        roles = {
            role: at
            for role, at in roles.items()
            if role in ("text", "abstract", keys[at].strip().lower())
        }
        roles |= {"id": keys.index("id")} if "id" in keys else {}
    lists = [at for at, item in enumerate(items) if is_strings(item)]
    if "text" not in roles:
        listed = [at for at in lists if LISTED.get(fold(keys[at])) == "text"]
        others = [at for at, item in enumerate(items) if at in lists or isinstance(item, str)]
        if listed:
            roles["text"] = listed[0]
        elif unknown := [keys[at] for at in others if at not in roles.values()]:
            raise ask_for_text(unknown)
    if roles.get("text") in lists:
        roles = {LISTED[fold(k)]: at for at, k in enumerate(keys) if fold(k) in LISTED} | roles
    if (at := roles.get("abstract", -1)) >= 0 and keys[at] != "abstract":
        roles = roles if at in lists or isinstance(items[at], str) else roles | {"abstract": -1}
    kept = {role: at for role, at in roles.items() if at not in chosen}
    return kept | {meaning: at for at, meaning in chosen.items()}


def dataset_record(place: str, fields: dict[str, Any], file: str, context: Context) -> Record:
    if is_strings(fields.get("abstract")):
        fields["abstract"] = " ".join(re.sub("</?S>", "", " ".join(fields["abstract"])).split())
    votes = list(_highlights(place, fields, file, context))
    if isinstance(sentences := fields.get("text"), list):
        del fields["text"]
        count = sum(len(item) if isinstance(item, list) else 1 for item in sentences)
        for key in [key for key in fields if key not in {*KEYS, *OPTIONAL_KEYS, EXCLUDED}]:
            if cast := list(_labels(place, key, fields[key], count, file, context)):
                del fields[key]
                context.report.layouts[file].columns.get(key, Column("", [])).meaning = "marks"
                votes += cast
        fields["paragraphs"] = [sentences] if is_strings(sentences) else sentences
    elif isinstance(sentences, str):
        for key, meaning in _chosen(list(fields), file, context).items():
            if meaning == "marks":
                message = _('"%(key)s" can mark sentences only where the text is a list of them')
                raise CorpusError(message % {"key": key[:40]})
    return Record(place, fields, votes=tuple(votes))


def _chosen(keys: list[str], file: str, context: Context) -> dict[str, str]:
    chosen = chosen_meanings(context.options.column, file, keys)
    return {keys[at]: meaning for at, meaning in chosen.items()}


def _labels(
    place: str, key: str, value: object, count: int, file: str, context: Context
) -> Iterator[Vote]:
    """Read a 0 or 1 for each sentence, or the positions of those that are picked."""
    meaning = _chosen([key], file, context).get(key, "marks" if is_label(key) else "")
    lists = _label_lists(key, value) if meaning != "keep" else {}
    if meaning == "marks" and not lists and isinstance(value, list) and len(value) == count:
        raise _not_labels(key)
    for annotator, labels in lists.items():
        are_marks = len(labels) == count and set(labels) <= {0, 1}
        if not meaning:
            if are_marks and len(set(labels)) == 2:
                raise _question(key, "marks", "keep")
        elif are_marks:
            yield Vote(place, "", annotator, [at for at, label in enumerate(labels) if label])
        elif len(set(labels)) < len(labels):
            raise _not_labels(key)
        elif first := context.options.first_position:
            yield Vote(place, "", annotator, labels).counted_from(int(first))
        else:
            yield Vote(
                place, "", annotator, labels, unsettled=(file, key, file) if labels else None
            )


def _not_labels(key: str) -> AmbiguousError:
    message = _('"%(key)s" has neither a 0 or 1 for each sentence, nor positions')
    return AmbiguousError(message % {"key": key[:40]}, "column", [f"{key}=keep"])


def _question(key: str, *meanings: str) -> AmbiguousError:
    message = _(MAY_BE_VOTES) % {"columns": f'"{key[:40]}"'}
    return AmbiguousError(message, "column", [f"{key}={meaning}" for meaning in meanings])


def _label_lists(key: str, value: object) -> dict[str, list[int]]:
    """Take one list of labels, or several by name or in order."""
    if isinstance(value, list):
        several = all(isinstance(item, list) for item in value)
        value = {f"{key} {n}": item for n, item in enumerate(value, 1)} if several else {key: value}
    if isinstance(value, dict) and all(
        isinstance(labels, list)
        and all(isinstance(n, int) or n in (0, 1, "0", "1") for n in labels)
        for labels in value.values()
    ):
        return {name[:200]: list(map(int, labels)) for name, labels in value.items()}
    return {}


def _highlights(place: str, fields: dict[str, Any], file: str, context: Context) -> Iterator[Vote]:
    """Label Studio's highlighted passages may be picked sentences, or names, or anything else."""
    annotations = fields.get("annotations")
    for number, annotation in enumerate(annotations if isinstance(annotations, list) else [], 1):
        results = annotation.get("result") if isinstance(annotation, dict) else None
        for result in results if isinstance(results, list) else []:
            match result:
                case {"value": {"text": str(passage), "start": _start}}:
                    if not (chosen := _chosen(["annotations"], file, context)):
                        raise _question("annotations", "choices", "keep")
                    who = annotation.get("completed_by", number)
                    who = who.get("id", number) if isinstance(who, dict) else who
                    if chosen["annotations"] == "choices":
                        yield Vote(place, "", str(who)[:200], [], passage)
