import platform
import tomllib

import pytest
from django.conf import settings
from packaging.specifiers import SpecifierSet

from annotator.server.platforms import refusal

pytestmark = pytest.mark.sqlite


@pytest.fixture
def on(monkeypatch):
    def on(system="Linux", release="2.36", machine="x86_64", python="3.12.1"):
        monkeypatch.setattr(platform, "system", lambda: system)
        monkeypatch.setattr(platform, "machine", lambda: machine)
        monkeypatch.setattr(platform, "python_version", lambda: python)
        monkeypatch.setattr(platform, "mac_ver", lambda: (release, (), machine))
        monkeypatch.setattr(platform, "libc_ver", lambda: (release and "glibc", release))
        return refusal()

    return on


def test_platforms_with_wheels_are_accepted(on):
    assert not on()
    assert not on("Linux", "2.28", "aarch64")
    assert not on("Darwin", "13.0", "arm64")


@pytest.mark.parametrize(
    ("described", "named"),
    [
        (("Darwin", "15.1", "x86_64"), "macOS 15.1, on x86_64"),
        (("Darwin", "12.7", "arm64"), "macOS 12.7"),
        (("Linux", "2.17"), "glibc 2.17"),
        (("Linux", ""), "without glibc"),
        (("Linux", "2.36", "armv7l"), "armv7l"),
        (("Windows", "", "AMD64"), "on Windows"),
    ],
)
def test_another_platform_is_named_in_the_refusal(on, described, named):
    assert named in on(*described)


def test_make_and_pip_accept_the_same_pythons(on):
    project = tomllib.loads((settings.CODE_DIR / "pyproject.toml").read_text())["project"]
    versions = [f"3.{minor}.2" for minor in range(9, 17)]
    accepted = [version for version in versions if not on(python=version)]
    assert accepted == list(SpecifierSet(project["requires-python"]).filter(versions))
    assert accepted == ["3.11.2", "3.12.2", "3.13.2", "3.14.2"]
