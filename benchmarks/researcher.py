"""The administrator at a running site, with a browser's cookie and an API token."""

import re
from pathlib import Path
from typing import Any

import psutil
import requests

from benchmarks.site import Site
from benchmarks.waiting import wait_for


class Researcher(requests.Session):
    def __init__(self, site: Site) -> None:
        super().__init__()
        self.site, self.trust_env = site, False
        self.hooks["response"].append(lambda response, **_: response.raise_for_status())
        self.get(link := site.run("signin").strip())
        self.post(link, {"csrfmiddlewaretoken": self.cookies["sumvote_csrf"]})
        self.headers["Authorization"] = f"Bearer {site.token}"

    def submit(self, path: str, fields: dict[str, object]) -> requests.Response:
        form: dict[str, Any] = {"csrfmiddlewaretoken": self.cookies["sumvote_csrf"], **fields}
        return self.post(self.site.url + path, form)

    def download(self, path: str) -> None:
        with self.get(self.site.url + path, stream=True) as response:
            for _ in response.iter_content(2**16):
                pass

    def upload(self, study: str, file: Path) -> Any:
        """Import a file through the API and the worker."""
        url = f"{self.site.url}/api/studies/{study}/imports"
        task = self.post(url, files={"files": (file.name, file.read_bytes())}).json()
        self.await_task(url := f"{url}/{task['id']}")
        return self.get(url).json()

    def await_task(self, url: str) -> None:
        def is_done() -> bool:
            task = self.get(url).json()
            if task["error"]:
                raise RuntimeError(task["error"])
            return bool(task["state"] == "done")

        wait_for(is_done, 1800, pause=0.1)


def processes_of(server_pid: int) -> tuple[list[psutil.Process], list[psutil.Process]]:
    """Return the processes of `serve` that answer requests, and its workers."""
    children = psutil.Process(server_pid).children()
    web = next(child for child in children if "granian" in child.cmdline())
    serving = [child for child in web.children() if "resource_tracker" not in str(child.cmdline())]
    return serving, [child for child in children if child != web]


def peak_megabytes(process: psutil.Process) -> int:
    """Return the most that a process has held since this was last asked. Linux only."""
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    Path(f"/proc/{process.pid}/clear_refs").write_text("5")
    return int(found[1]) // 1024 if found else 0
