"""The address that links to the site carry, which follows the machine from network to network."""

import socket
from ipaddress import ip_address
from urllib.parse import SplitResult, urlsplit

import psutil
from django.conf import settings
from django.urls import reverse

DEFAULT = "http://127.0.0.1:8000"
VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "utun", "tun", "tailscale")


def reachable_hosts(host: str) -> list[str]:
    """Return the hosts at which a server bound to `host` answers, the best for phones first."""
    if not ip_address(host).is_unspecified:
        return [url_host(host)]
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (ip.is_loopback, ip.is_link_local, name.startswith(VIRTUAL), str(ip))
        for name, addresses in psutil.net_if_addrs().items()
        for ip in (ip_address(a.address) for a in addresses if a.family == socket.AF_INET)
        if name in up
    ]
    return [address for *_, address in sorted(found)] or ["127.0.0.1"]


def url_host(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def remember_address(host: str, port: int) -> None:
    """Record what `serve` is bound to, for the web processes and for other commands."""
    (settings.DATA_DIR / "address").write_text(f"http://{url_host(host)}:{port}")


def has_served() -> bool:
    return bool((settings.DATA_DIR / "address").exists())


def _bound() -> SplitResult:
    recorded = (settings.DATA_DIR / "address").read_text() if has_served() else ""
    return urlsplit(recorded or DEFAULT)


def own_hosts() -> list[str]:
    name = socket.gethostname()
    return [*reachable_hosts(str(_bound().hostname)), name, f"{name}.local"]


def origin() -> str:
    return settings.PUBLIC_ORIGIN or f"http://{own_hosts()[0]}:{_bound().port}"


def is_local_only() -> bool:
    """Whether links lead to this machine alone, so that a phone cannot follow them."""
    host = urlsplit(origin()).hostname or ""
    return host in ("localhost", "::1") or host.startswith("127.")


def link(view: str, *args: str) -> str:
    return origin() + reverse(view, args=args)
