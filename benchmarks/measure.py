"""The time and peak memory of a command or of Python code, each in a fresh process."""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: int

    def __str__(self) -> str:
        digits = 2 if self.seconds < 10 else 0
        return f"{self.seconds:.{digits}f} ({self.cpu_seconds:.{digits}f}) s, {self.megabytes} MB"


def measure(*command: object, environment: Mapping[str, str] | None = None) -> Cost:
    """Run a command that must succeed. Its memory is that of its largest process."""
    step = f"__import__('subprocess').run({list(map(str, command))!r}, check=True)"
    return measure_python(step, environment=environment)[0]


def measure_sumvote(*arguments: object, environment: Mapping[str, str] | None = None) -> Cost:
    return measure(sys.executable, ROOT / "manage.py", *arguments, environment=environment)


def measure_python(
    *steps: str, python: str | Path = sys.executable, environment: Mapping[str, str] | None = None
) -> list[Cost]:
    """Run snippets that share their names, and return each one's time and the peak so far."""
    done = subprocess.run(
        [python, "-m", "benchmarks.measure", *steps],
        cwd=ROOT,
        env=environment,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    return [Cost(*cost) for cost in json.loads(done.stdout)]


def _used() -> Cost:
    usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    peak = max(usage.ru_maxrss for usage in usages) >> (20 if sys.platform == "darwin" else 10)
    return Cost(time.perf_counter(), sum(usage.ru_utime + usage.ru_stime for usage in usages), peak)


def _run(steps: list[str]) -> None:
    # A new program inherits its parent's peak memory; only a fork starts the count afresh.
    if child := os.fork():
        sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
    answer = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    names: dict[str, object] = {}
    costs = []
    for step in steps:
        start = _used()
        exec(step, names)
        end = _used()
        costs.append(
            (end.seconds - start.seconds, end.cpu_seconds - start.cpu_seconds, end.megabytes)
        )
    os.write(answer, json.dumps(costs).encode())


if __name__ == "__main__":
    _run(sys.argv[1:])
