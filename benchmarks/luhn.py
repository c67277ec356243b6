"""`pretrained` and our Luhn against sumy's Luhn, on the same texts, in fresh processes.

Times are CPU seconds from prose to a summary of 20%, splitting included, and a ratio is sumy's time
over ours. sumy is always told the language. Its English runs with an untrained Punkt, since NLTK's
model is a download, and its venv lacks NumPy, which NLTK would load. A cold start is the best of 5.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import measure, measure_python, measure_sumvote
from benchmarks.samples import LANGUAGES, SIZES, Files, long_text, prose, sample_texts
from benchmarks.tables import header, row

VERSION = "0.13.0"
THEIRS = "from benchmarks.sumy_luhn import steps; split, summarize = steps('{language}')\n"
OURS = """
from summarizer import Text, select, train
model = train([], "{method}")
split = lambda prose: Text.from_prose(prose, language="{language}")
summarize = lambda text: select(model.score(text), rate=0.2)
"""
METHODS = ("pretrained", "luhn")
STARTS = 5


def run(corpora: Path) -> None:
    sumy = install_sumy("sumy")
    header("Texts", f"sumy {VERSION}", *(f"`{method}`" for method in METHODS))
    for language in LANGUAGES:
        with tempfile.TemporaryDirectory() as folder:
            short = Files(corpora, language, 1, Path(folder)).short_prose
            path = Path(folder, "texts")
            first = f"summarize(split(open('{short}', encoding='utf-8').read()))"
            theirs = THEIRS.format(language=language) + first
            ours = [OURS.format(language=language, method=method) + first for method in METHODS]
            samples = {f"{n} texts": sample_texts(corpora, language, n) for n in SIZES[:-1]}
            samples["5,000 sentences"] = [long_text(corpora, language)]
            work = f"import json; [summarize(split(text)) for text in json.load(open('{path}'))]"
            for name, texts in samples.items():
                path.write_text(json.dumps(list(map(prose, texts))))
                peer = measure_python(theirs, work, python=sumy)[1].cpu_seconds
                own = [measure_python(code, work)[1].cpu_seconds for code in ours]
                _compare(f"{language}, {name}", peer, own)
            peer = min(measure(sumy, "-c", theirs).cpu_seconds for _ in range(STARTS))
            for name, options in {"named": ["--language", language], "detected": []}.items():
                own = [_cold(short, "--method", method, *options) for method in METHODS]
                _compare(f"{language}, `summarize` from cold, language {name}", peer, own)


def _cold(*arguments: object) -> float:
    return min(measure_sumvote("summarize", *arguments).cpu_seconds for _ in range(STARTS))


def _compare(name: str, theirs: float, ours: list[float]) -> None:
    row(name, f"{theirs:.2f}", *(f"{seconds:.2f} ({theirs / seconds:.1f}×)" for seconds in ours))


def install_sumy(name: str, *others: str) -> Path:
    """Return the Python of a venv that holds sumy, making it unless an earlier run did."""
    venv = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "sumvote-peers", name)
    if not any(venv.glob(f"lib/*/site-packages/sumy-{VERSION}.dist-info")):
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        pip = [f"{venv}/bin/pip", "install", "-q", f"sumy[Japanese]=={VERSION}", *others]
        subprocess.run(pip, check=True, stdout=sys.stderr)
    return venv / "bin/python"
