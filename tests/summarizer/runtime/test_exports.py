import subprocess
import sys
from importlib import import_module
from types import ModuleType

import pytest

WITHOUT_TRAINING = """
import sys
from summarizer import figures
from summarizer.evaluation import Results, Settings, estimate_seconds, genre_tables
from summarizer.methods import METHODS, Tree, live_methods, sentence_features
assert estimate_seconds([(25, 500)], Settings()) > METHODS["mc"].training_seconds(500)
print(*sys.modules)
"""


@pytest.mark.parametrize("name", ["", ".evaluation", ".language", ".methods", ".votes"])
def test_every_exported_name_loads_and_no_submodule_hides_one(name):
    package = import_module(f"summarizer{name}")
    for export in getattr(package, "__all__", ()):
        assert not isinstance(getattr(package, export), ModuleType)
    assert not hasattr(package, "missing")


def test_the_registry_and_estimates_load_neither_numba_nor_scikit_learn():
    loaded = subprocess.check_output([sys.executable, "-c", WITHOUT_TRAINING], text=True).split()
    assert not {"numba", "sklearn", "scipy"} & set(loaded)
