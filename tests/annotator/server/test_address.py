import socket
import time
from types import SimpleNamespace

import psutil
import pytest

from annotator.server.address import reachable_hosts, remember_address


@pytest.fixture
def cards(monkeypatch):
    """The machine's interfaces, by name. `eth0` is down."""
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.0.2.7", "eth0": "192.0.2.1"}

    def addresses():
        return {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}

    monkeypatch.setattr(psutil, "net_if_addrs", addresses)
    stats = {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    return cards


def test_a_site_open_to_the_network_prefers_the_address_that_phones_can_reach(cards):
    assert reachable_hosts("0.0.0.0") == ["192.0.2.7", "172.17.0.1", "127.0.0.1"]
    assert reachable_hosts("::1") == ["[::1]"]


def test_the_qr_code_and_the_allowed_hosts_follow_the_network(
    study, signed_in, cards, settings, tmp_path
):
    def served():
        hosts = ("192.0.2.7", "198.51.100.9", "elsewhere.example")
        return [
            h for h in hosts if signed_in.get("/healthz", headers={"Host": h}).status_code < 400
        ]

    settings.DATA_DIR, settings.ALLOWED_HOSTS = tmp_path, ["testserver"]
    remember_address("0.0.0.0", 8123)
    before = signed_in.get("/studies/class/projector/")
    assert f"http://192.0.2.7:8123/join/{study.join_code}" in before.text
    assert served() == ["192.0.2.7"]

    cards["wlan0"] = "198.51.100.9"
    time.sleep(1)
    after = signed_in.get("/studies/class/projector/", headers={"If-None-Match": before["ETag"]})
    assert f"http://198.51.100.9:8123/join/{study.join_code}" in after.text
    assert served() == ["198.51.100.9"]
