"""Luhn against sumy's, on the same texts, in fresh processes. A ratio is sumy's time over ours.

Luhn's own time runs from sentences to a summary of 20%, and includes finding and stemming words.
sumy's English runs with an untrained Punkt, since NLTK's model is a download, and sumy is always
told the language. 7,500 texts are left out, to save time. A cold start is the best of three.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import Cost, measure, measure_python, measure_sumvote
from benchmarks.samples import LANGUAGES, SIZES, Files, long_text, prose, sample_texts
from benchmarks.tables import header, row

VERSION = "0.13.0"
THEIRS = "from benchmarks.sumy_luhn import steps; split, summarize = steps('{language}')\n"
OURS = """
from summarizer import Text, select, train
luhn = train([], "luhn")
split = lambda prose: Text.from_prose(prose, language="{language}")
summarize = lambda text: select(luhn.score(text), rate=0.2)
"""


def run(corpora: Path) -> None:
    sumy = _install()
    header("Texts", f"sumy {VERSION}", "sumvote", "Ratio", "Ratio with splitting")
    for language in LANGUAGES:
        with tempfile.TemporaryDirectory() as folder:
            short, path = Files(corpora, language, Path(folder)).short_prose, Path(folder, "texts")
            first = f"summarize(split(open('{short}', encoding='utf-8').read()))"
            theirs, ours = (code.format(language=language) + first for code in (THEIRS, OURS))
            samples = {f"{n} texts": sample_texts(corpora, language, n) for n in SIZES[:-1]}
            samples["5,000 sentences"] = [long_text(corpora, language)]
            steps = [
                f"import json; texts = list(map(split, json.load(open('{path}'))))",
                "list(map(summarize, texts))",
            ]
            for name, texts in samples.items():
                path.write_text(json.dumps(list(map(prose, texts))))
                peer = measure_python(theirs, *steps, python=sumy)[1:]
                _compare(f"{language}, {name}", peer, measure_python(ours, *steps)[1:])
            cold = min(measure(sumy, "-c", theirs) for _ in range(3))
            for name, options in {"named": ["--language", language], "detected": []}.items():
                own = min(measure_sumvote("summarize", short, *options) for _ in range(3))
                name = f"{language}, `summarize` from cold, language {name}"
                row(name, cold, own, "", _ratio([cold], [own]))


def _compare(name: str, theirs: list[Cost], ours: list[Cost]) -> None:
    """Each list holds the cost of splitting, then of summarizing."""
    row(name, theirs[1], ours[1], _ratio(theirs[1:], ours[1:]), _ratio(theirs, ours))


def _ratio(theirs: list[Cost], ours: list[Cost]) -> str:
    return f"{sum(cost.seconds for cost in theirs) / sum(cost.seconds for cost in ours):.1f}"


def _install() -> Path:
    """Return the Python of a venv that holds sumy, making it unless an earlier run did."""
    venv = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "sumvote-peers/sumy")
    if not any(venv.glob(f"lib/*/site-packages/sumy-{VERSION}.dist-info")):
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        pip = [f"{venv}/bin/pip", "install", "-q", f"sumy[Japanese]=={VERSION}"]
        subprocess.run(pip, check=True, stdout=sys.stderr)
    return venv / "bin/python"
