"""Where the compiled kernel is kept. A file in a folder's place stops even root from writing."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import summarizer

ASK = "from summarizer.c45 import kernel; print(kernel.build_trees.stats.cache_path)"


@pytest.fixture
def ask_installed_copy(tmp_path):
    shutil.copytree(
        Path(summarizer.__file__).parent,
        tmp_path / "summarizer",
        ignore=shutil.ignore_patterns("__pycache__"),
    )
    (tmp_path / "summarizer/c45/__pycache__").touch()
    return lambda home: subprocess.run(
        [sys.executable, "-c", ASK],
        cwd=tmp_path,
        env={"HOME": str(home)},
        capture_output=True,
        text=True,
        check=True,
    )


def test_a_read_only_install_keeps_the_kernel_in_the_users_cache(ask_installed_copy, tmp_path):
    done = ask_installed_copy(tmp_path / "home")
    assert done.stdout.startswith(str(tmp_path / "home"))
    assert not done.stderr


def test_with_nowhere_to_keep_it_the_kernel_loads_and_says_what_to_do(ask_installed_copy, tmp_path):
    (tmp_path / "home").touch()
    assert ask_installed_copy(tmp_path / "home").stderr.count("NUMBA_CACHE_DIR") == 1
