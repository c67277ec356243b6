"""Records as datasets publish them: sentences in a list, with labels that mark the picks."""

import re
from collections.abc import Iterator
from typing import Any

from summarizer.formats.entries import Context, Record, Vote
from summarizer.formats.faults import AmbiguousError
from summarizer.formats.tables.columns import (
    TEXT_FIELDS,
    ask_for_text,
    chosen_meanings,
    find_roles,
    fold,
    role_of,
)
from summarizer.messages import _

# The usual keys of a record whose text is a list of sentences.
LISTED = {
    **dict.fromkeys(["sentences", "sents", "source", "src"], "text"),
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
    keys, column = list(value), context.options.text_column
    chosen = chosen_meanings(context.options.column, file, keys)
    column = next((keys[at] for at, meaning in chosen.items() if meaning == "text"), column)
    native = {key: key.strip().lower() for key in keys if key.strip().lower() in TEXT_FIELDS}
    roles = find_roles(keys, column, ask="text" not in native.values())
    if "text" in native.values():  # a corpus file's other keys stay as they are
        roles = {role: at for role, at in roles.items() if role in ("text", "abstract")}
    if "text" not in roles:
        lists = [at for at, key in enumerate(keys) if is_strings(value[key])]
        if listed := [at for at in lists if LISTED.get(fold(keys[at])) == "text"]:
            roles["text"] = listed[0]
        elif "sentence" in roles and roles["sentence"] in lists:
            roles["text"] = roles["sentence"]
        elif others := [
            key
            for at, key in enumerate(keys)
            if at not in roles.values() and (at in lists or isinstance(value[key], str))
        ]:
            raise ask_for_text(others)
    if "text" in roles and isinstance(value[keys[roles["text"]]], list):
        roles = {LISTED[fold(k)]: at for at, k in enumerate(keys) if fold(k) in LISTED} | roles
    roles |= {meaning: at for at, meaning in chosen.items()}
    ours = {at: role for role, at in roles.items() if role in TEXT_FIELDS}
    fields = {}
    for at, (key, item) in enumerate(value.items()):
        if chosen.get(at) == "ignore":
            context.report.leave_out(file, f'"{key[:40]}"')
        elif at in ours and (ours[at] != "abstract" or isinstance(item, str) or is_strings(item)):
            fields[ours[at]] = item
            if key not in native:
                message = _('"%(cell)s" is read as "%(first)s"')
                context.report.note(file, message % {"cell": key[:40], "first": ours[at]})
        else:
            displaced = native.get(key) in ours.values() or fold(key) == "paragraphs"
            fields[f"{key} {at + 1}" if displaced and roles.get("text") is not None else key] = item
    return dataset_record(place, fields, file, context)


def dataset_record(place: str, fields: dict[str, Any], file: str, context: Context) -> Record:
    if is_strings(fields.get("abstract")):
        fields["abstract"] = " ".join(re.sub("</?S>", "", " ".join(fields["abstract"])).split())
    votes = list(_highlights(place, fields, file, context))
    if isinstance(sentences := fields.get("text"), list):
        del fields["text"]
        fields["paragraphs"] = [sentences] if is_strings(sentences) else sentences
        count = sum(len(item) if isinstance(item, list) else 1 for item in sentences)
        for key in filter(is_label, list(fields)):
            for annotator, labels in _label_lists(key, fields[key]).items():
                fields.pop(key, None)
                context.report.note(file, _('"%(key)s" is read as ballots') % {"key": key[:40]})
                if len(labels) == count and set(labels) <= {0, 1}:
                    picks = [at for at, label in enumerate(labels) if label]
                    fields.setdefault("ballots", {})[annotator] = picks
                    continue
                if len(set(labels)) < len(labels):
                    message = _('"%(key)s" has neither a 0 or 1 for each sentence, nor positions')
                    raise AmbiguousError(message % {"key": key}, "column", [f"{key}=ignore"])
                vote, first = Vote(place, "", annotator, labels), context.options.first_position
                unsettled = vote._replace(unsettled=(file, key, file))
                votes.append(vote.counted_from(int(first)) if first else unsettled)
    return Record(place, fields, votes=tuple(votes))


def _label_lists(key: str, value: object) -> dict[str, list[int]]:
    """Take one list of labels, or several by name or in order."""
    if isinstance(value, list):
        several = all(isinstance(item, list) for item in value)
        value = {f"{key} {n}": item for n, item in enumerate(value, 1)} if several else {key: value}
    if isinstance(value, dict) and all(
        isinstance(labels, list) and all(isinstance(n, int) or n in (0.0, 1.0) for n in labels)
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
                    chosen = chosen_meanings(context.options.column, file, ["annotations"])
                    if not chosen:
                        question = _("%(columns)s may hold votes. What does it mean?")
                        choices = ["annotations=choices", "annotations=keep"]
                        message = question % {"columns": '"annotations"'}
                        raise AmbiguousError(message, "column", choices)
                    who = annotation.get("completed_by", number)
                    who = who.get("id", number) if isinstance(who, dict) else who
                    if chosen[0] == "choices":
                        yield Vote(place, "", str(who)[:200], [], passage)
