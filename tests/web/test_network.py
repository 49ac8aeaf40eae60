"""Opening the table to the local network. A second loopback address stands in for the Wi-Fi."""

import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed

from cli.web import addresses
from cli.web.guard import Guard
from cli.web.server import Server
from tests.web.serving import Seat

WIFI = "127.0.0.2"


def interfaces(monkeypatch, **found):
    adapters = [ifaddr.Adapter(it, it, [ifaddr.IP(ip, 24, it)]) for it, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_rooms_network_comes_first_and_the_internet_is_left_out(monkeypatch):
    interfaces(
        monkeypatch,
        lo="127.0.0.1",
        docker0="172.17.0.1",
        vboxnet0="192.168.56.1",
        ppp0="93.184.216.34",
        eth1="169.254.3.3",
        eth2=("fe80::1", 0, 2),
        wlan0="10.0.0.7",
    )
    assert addresses.on_local_networks() == ["10.0.0.7", "192.168.56.1", "172.17.0.1"]


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_the_arc_opens_the_table_and_closes_it_again(seats, monkeypatch):
    monkeypatch.setattr(addresses, "on_networks", lambda: [WIFI])
    arc, players = seats
    phone = Seat(players.link.replace("127.0.0.1", WIFI))
    assert players.post("network", open=True).status_code == 403
    for _ in range(2):
        with pytest.raises(httpx.ConnectError):
            phone.http.get("sheet")

        assert arc.post("network", open=True).json()["players"]["link"] == phone.link
        assert arc.post("network", open=True).json()["network"]["address"] == WIFI
        own = {"Origin": f"http://{urlsplit(phone.link).netloc}", "Connection": "close"}
        assert phone.http.get("sheet", headers=own).is_success
        foreign = own | {"Origin": "http://elsewhere.example"}
        assert phone.http.get("sheet", headers=foreign).status_code == 403

        with phone.updates() as updates:
            assert next(updates)["seen"] == 4
            assert arc.post("network", open=False).json()["players"]["link"] == players.link
            with pytest.raises(ConnectionClosed):
                next(updates)


def test_an_opened_table_answers_to_that_one_address():
    guard = Guard("127.0.0.1", opened_on="192.168.1.20")
    assert guard._is_ours("192.168.1.20:8077") and not guard._is_ours("192.168.1.21:8077")


def test_it_opens_only_on_a_local_address_of_this_computer(seats, monkeypatch):
    interfaces(monkeypatch, lo="127.0.0.1")
    assert "on no local network" in seats[0].post("network", open=True).json()["error"]
    monkeypatch.setattr(addresses, "on_networks", lambda: [WIFI])
    assert seats[0].post("network", open=True, address="127.0.0.3").status_code == 422
    assert seats[0].http.get("seats").json()["network"] == {"address": "", "addresses": [WIFI]}


@pytest.mark.parametrize("host", ["0.0.0.0", "::"])
def test_on_every_interface_ipv4_is_served_and_links_have_the_network_address(host, monkeypatch):
    if host == "::" and not socket.has_dualstack_ipv6():
        pytest.skip("This computer has no IPv6.")
    interfaces(monkeypatch, wlan0="192.168.1.20")
    server = Server(host, 0)
    link = urlsplit(server.fights.link("token"))
    with server._socket, socket.create_connection(("127.0.0.1", link.port)):
        assert link.hostname == "192.168.1.20"


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "tunnel.example"},
        {"Origin": "https://tunnel.example"},
        {"X-Forwarded-Host": "tunnel.example", "Accept": "text/html"},
    ],
)
def test_a_tunnel_is_told_which_page_of_the_manual_to_read(seats, headers):
    reply = seats[0].http.get("", headers=headers)
    manual = (Path(__file__).parents[2] / "docs/seats.md").read_text("utf-8")
    title = manual.splitlines()[0].removeprefix("# ")
    assert (reply.status_code, title in reply.text, "--" in reply.text) == (403, True, False)
