"""Parsing JSON within limits."""

import json
from typing import Any

from summarizer.formats.limits import MAX_JSON_VALUES, Unit, check_count
from summarizer.messages import _
from summarizer.text import CorpusError


def parse_json(line: str) -> object:
    # Estimated before parsing, since a value takes many times more memory than its spelling.
    check_count(sum(map(line.count, ",[{")), MAX_JSON_VALUES, Unit.JSON_VALUES)
    try:
        return json.loads(line, object_pairs_hook=_unique_keys, strict=False)
    except json.JSONDecodeError as error:
        at = _("column %(number)s") % {"number": error.colno}
        if error.lineno > 1:
            at = f"{line_place(error.lineno)}, {at}"
        raise CorpusError(
            _(
                "not JSON (%(error)s at %(at)s); a file holds one list of texts, or one "
                "whole text on each line"
            )
            % {"error": error.msg, "at": at}
        ) from None
    except RecursionError:
        raise CorpusError(_("the JSON is nested too deeply")) from None
    except ValueError as error:
        raise CorpusError(str(error)) from None


def line_place(number: int) -> str:
    return _("line %(number)s") % {"number": number}


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build an object, refusing a repeated key, which would silently drop a ballot."""
    built: dict[str, Any] = {}
    for key, value in pairs:
        if key in built:
            raise ValueError(_('the key "%(key)s" stands twice') % {"key": key})
        built[key] = value
    return built
