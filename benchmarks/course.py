"""A course's pages and endpoints, by language and texts, in one process. A cell is CPU time and the
ORM's queries. It includes the worker's part, and no ranking is trained. Every genre has changed
since the last request, as it has while a class votes."""

import json
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.measure import ROOT
from benchmarks.site import Site
from benchmarks.tables import by_language_and_size

# Django's settings name the temporary site, so the steps run in a process of their own.
START = "import django; django.setup(); from benchmarks.course_steps import main; main()"


def run(corpora: Path, *chosen: str) -> None:
    by_language_and_size(partial(_measure, corpora.resolve()), chosen)


def _measure(corpora: Path, language: str, size: int) -> list[tuple[str, object]]:
    with tempfile.TemporaryDirectory() as folder:
        settings = {"DJANGO_SETTINGS_MODULE": "annotator.settings", "OPENBLAS_NUM_THREADS": "1"}
        lines = subprocess.check_output(
            [sys.executable, "-c", START, corpora, language, str(size)],
            cwd=ROOT,
            env=Site(Path(folder)).environment | settings,
        )
    return [tuple(json.loads(line)) for line in lines.splitlines()]
