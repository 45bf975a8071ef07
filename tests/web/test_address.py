"""Which address is served, and its QR code."""

import ifaddr
import pytest
import segno

from camel_tui.errors import CamelError
from camel_tui.web.address import Address, default_ip, listen, parse_address, qr_rows
from camel_tui.web.invitation import new_secret

NOISE = {"lo": "127.0.0.1", "eth9": "169.254.3.3", "eth8": "11.0.0.1"}


def adapters(monkeypatch, ips):
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in ips.items()]
    found.append(ifaddr.Adapter("six", "six", [ifaddr.IP(("fe80::1", 0, 2), 64, "six")]))
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.mark.parametrize(
    "ips",
    [
        {"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "wlp3s0": "10.0.0.7"},
        {"tun0": "10.8.0.2", "br-1f2e": "172.18.0.1", "enp0s31f6": "192.168.1.20"},
        {"utun3": "10.2.0.2", "bridge100": "192.168.64.1", "en0": "172.20.10.2"},
        {
            "Hyper-V Virtual Ethernet Adapter": "192.168.208.1",
            "Realtek PCIe GbE Family Controller": "192.168.5.5",
            "Intel(R) Wi-Fi 6 AX201 160MHz": "192.168.1.20",
        },
    ],
)
def test_the_default_is_the_network_that_phones_are_on(ips, monkeypatch):
    adapters(monkeypatch, NOISE | ips)
    assert default_ip() == list(ips.values())[-1]


@pytest.mark.parametrize("others", [{}, {"docker0": "172.17.0.1", "tun0": "10.8.0.2"}])
def test_a_public_address_or_a_vpn_is_never_the_default(others, monkeypatch):
    adapters(monkeypatch, NOISE | others)
    with pytest.raises(CamelError, match="no private network"):
        default_ip()


def test_addresses_as_they_are_typed():
    assert parse_address("") == Address()
    assert parse_address(":8000") == Address(None, 8000)
    assert parse_address("localhost") == Address("127.0.0.1")
    assert parse_address("127.0.0.1:0") == Address("127.0.0.1", 0)
    assert str(parse_address("[::1]:8000")) == "[::1]:8000"
    for text in ("Ann", "8000", "127.0.0.1:", "127.0.0.1:70000", "127.0.0.256"):
        with pytest.raises(CamelError, match="not an address"):
            parse_address(text)
    for text in ("0.0.0.0", "[::]:8000", "[::ffff:0.0.0.0]"):
        with pytest.raises(CamelError, match="every network"):
            parse_address(text)


def test_a_port_that_is_taken():
    with listen("127.0.0.1", 0) as first:
        port = first.getsockname()[1]
        with pytest.raises(CamelError, match=f"cannot listen on 127.0.0.1:{port}: "):
            listen("127.0.0.1", port)
        with listen("127.0.0.1", port, 0) as second:
            assert second.getsockname()[1] != port


def test_the_longest_address_makes_a_code_that_fits():
    rows = qr_rows(url := f"http://192.168.100.200:54321/{new_secret()}")
    assert (len(rows[0]), len(rows)) == (37, 19)
    modules = [[char in half for char in row] for row in rows for half in ("▀█", "▄█")]
    expected = [list(row) for row in segno.make_qr(url, error="L").matrix]
    assert [row[4:-4] for row in modules[4:-5]] == expected
