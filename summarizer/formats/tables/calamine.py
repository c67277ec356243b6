"""Reading .xls and .ods with calamine, in a process of its own with limits on memory and time.

calamine fills the whole rectangle of a sheet, so two cells far apart make a small file take
gigabytes or abort the process (https://github.com/tafia/calamine/issues/693).
"""

import io
import json
import os
import resource
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from summarizer.formats.limits import MB
from summarizer.messages import _
from summarizer.text import CorpusError

MAX_MEMORY = 500 * MB
MAX_SECONDS = 60
MAX_CONTENT = 50 * MB  # characters and cells, which can share a string

Sheet = tuple[str, bool, list[list[str]]]  # its title, whether it is visible, and its cells


def read_apart(content: bytes) -> list[Sheet]:
    command = [sys.executable, "-P", "-m", __name__]
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    try:
        done = subprocess.run(
            command, input=content, env=env, capture_output=True, timeout=MAX_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise CorpusError(
            _(
                "the workbook is damaged, has a password, or is past the limit of %(size)s MB of "
                "memory or %(seconds)s seconds; save it as .xlsx or .csv"
            )
            % {"size": MAX_MEMORY // MB, "seconds": MAX_SECONDS}
        ) from None
    return [tuple(sheet) for sheet in json.loads(done.stdout)]


def _main() -> None:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # macOS may refuse
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets, size = list[Sheet](), 0
    for sheet in (s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet):
        sheets.append((sheet.name, sheet.visible == SheetVisibleEnum.Visible, []))
        cells = book.get_sheet_by_name(sheet.name)
        for row in cells.to_python(skip_empty_area=False, preserve_errors=True):
            values = [getattr(cell, "value", cell) for cell in row]  # an error, as in #N/A
            spelt = [v if isinstance(v, str) else str(v).removesuffix(".0") for v in values]
            if (size := size + len(spelt) + sum(map(len, spelt))) > MAX_CONTENT:
                raise MemoryError
            sheets[-1][2].append(spelt)
    json.dump(sheets, sys.stdout)


if __name__ == "__main__":
    _main()
