import socket
from types import SimpleNamespace

import psutil

from annotator.hosting.address import reachable_hosts


def test_a_site_open_to_the_network_prefers_the_address_that_phones_can_reach(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.0.2.7", "eth0": "192.0.2.1"}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    stats = {name: SimpleNamespace(isup=name != "eth0") for name in cards}
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    assert reachable_hosts("0.0.0.0") == ["192.0.2.7", "172.17.0.1", "127.0.0.1"]
    assert reachable_hosts("::1") == ["[::1]"]
