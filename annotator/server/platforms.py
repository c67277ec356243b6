"""The platforms for which every pinned requirement has a wheel.

`make install` runs this file before anything is installed, perhaps on an old Python.
"""

import platform
import sys
import sysconfig

NEEDS = """\
sumvote needs CPython 3.11 to 3.14 (not free-threaded), on one of these:
  Linux with glibc 2.28 or later, on x86-64 or ARM64
  macOS 13 or later, on Apple silicon
This is {}.
Name another Python with `make PYTHON=...`, or use Docker. On Windows, use WSL."""


def refusal() -> str:
    """Return why sumvote cannot be installed here, or nothing if it can."""
    python, version = platform.python_implementation(), platform.python_version()
    system, machine = platform.system(), platform.machine()
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        python = "free-threaded " + python
    if system == "Darwin":
        release = platform.mac_ver()[0]
        system, fits = "macOS " + release, machine == "arm64" and _numbers(release) >= (13,)
    else:
        library, release = platform.libc_ver()
        fits = system == "Linux" and machine in ("x86_64", "aarch64")
        fits = fits and library == "glibc" and _numbers(release) >= (2, 28)
        system += f" with glibc {release}" if library == "glibc" else " without glibc"
    if fits and python == "CPython" and (3, 11) <= _numbers(version) <= (3, 14):
        return ""
    return NEEDS.format(f"{python} {version} on {system}, on {machine}")


def _numbers(version: str) -> "tuple[int, ...]":
    return tuple(int(number) for number in version.split(".")[:2])


if __name__ == "__main__":
    sys.exit(refusal() or None)
