"""Which address is served. The adapters are mocked, and only loopback is ever listened on."""

import errno
import socket

import ifaddr
import pytest

from camel_tui.errors import CamelError
from camel_tui.web import address
from camel_tui.web.address import Address, listen_for_phones, local_ips, parse_address

NOISE = {"lo": "127.0.0.1", "eth9": "169.254.3.3", "eth8": "11.0.0.1"}

# On Windows, an adapter has one name and its connection another.
WI_FI = "Qualcomm Atheros AR9485 Network Adapter", "Wi-Fi"
ETHERNET = "Realtek PCIe GbE Family Controller", "Ethernet"
HOTSPOT = "Microsoft Wi-Fi Direct Virtual Adapter #2", "Local Area Connection* 10"
EXTERNAL_SWITCH = "Hyper-V Virtual Ethernet Adapter #2", "vEthernet (My switch)"
UNREACHABLE = {
    ("Hyper-V Virtual Ethernet Adapter", "vEthernet (Default Switch)"): "192.168.208.1",
    ("Hyper-V Virtual Ethernet Adapter #3", "vEthernet (WSL (Hyper-V firewall))"): "172.29.0.1",
    ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2"): "192.168.56.1",
    ("Data Channel Offload", "OpenVPN"): "10.8.0.6",
    "docker0": "172.17.0.1",
    "br-1f2e": "172.18.0.1",
    "virbr0": "192.168.122.1",
    "tun0": "10.8.0.2",
    "utun3": "10.2.0.2",
}


@pytest.fixture
def adapters(monkeypatch):
    def plug_in(ips):
        found = [ifaddr.Adapter("six", "six", [ifaddr.IP(("fe80::1", 0, 2), 64, "six")])]
        for names, ip in (NOISE | UNREACHABLE | ips).items():
            adapter, connection = (names, names) if isinstance(names, str) else names
            found.append(ifaddr.Adapter(adapter, adapter, [ifaddr.IP(ip, 24, connection)]))
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    monkeypatch.setattr(address, "local_ips", local_ips)
    monkeypatch.setattr(address, "USUAL_PORT", 22635)
    monkeypatch.setattr(socket, "create_server", None)  # until a test mocks it
    return plug_in


def refusing(monkeypatch, errors):
    """Mocks `create_server`, which then fails as told or returns the address asked for."""

    def create_server(where, family):
        if code := errors.get(where) or errors.get(where[0]):
            raise OSError(code, f"No luck (while attempting to bind on address {where!r})")
        return where

    monkeypatch.setattr(socket, "create_server", create_server)


@pytest.mark.parametrize(
    "likeliest_first",
    [
        {"wlp3s0": "10.0.0.7", "enp0s31f6": "192.168.1.20", "enp0s4": "10.1.1.1"},
        {"wlan0": "10.42.0.1"},
        {"en0": "172.20.10.2", "bridge100": "192.168.64.1"},
        {"bridge100": "192.168.2.1", "en0": "192.168.178.30"},
        {"bridge100": "192.168.3.1"},
        {WI_FI: "10.0.0.7", ETHERNET: "192.168.5.5", EXTERNAL_SWITCH: "192.168.9.9"},
        {HOTSPOT: "192.168.137.1", WI_FI: "192.168.178.30"},
        {EXTERNAL_SWITCH: "192.168.1.20"},
    ],
)
def test_the_network_that_phones_are_on_comes_first(likeliest_first, adapters):
    adapters(dict(reversed(likeliest_first.items())))
    assert local_ips() == list(likeliest_first.values())


def test_a_public_address_or_a_vpn_is_never_chosen(adapters):
    adapters({})
    with pytest.raises(CamelError, match="no private network"):
        listen_for_phones(Address())


def test_an_unplugged_adapter_or_a_taken_port_is_passed_over(adapters, monkeypatch):
    adapters({HOTSPOT: "192.168.137.1", WI_FI: "192.168.1.20", ETHERNET: "10.0.0.7"})
    refusing(monkeypatch, {"192.168.137.1": 10049})
    assert listen_for_phones(Address()) == ("192.168.1.20", 22635)
    assert listen_for_phones(Address(port=8000)) == ("192.168.1.20", 8000)
    with pytest.raises(CamelError, match=r"^cannot listen on 192.168.137.1:22635: [^;]*$"):
        listen_for_phones(Address("192.168.137.1"))

    refusing(monkeypatch, {"192.168.137.1": 10049, ("192.168.1.20", 22635): 10048})
    assert listen_for_phones(Address()) == ("192.168.1.20", 0)

    refusing(monkeypatch, dict.fromkeys(local_ips(), 10049))
    with pytest.raises(CamelError, match=r"192.168.137.1.*192.168.1.20.*10.0.0.7"):
        listen_for_phones(Address())


@pytest.mark.parametrize(
    ("codes", "words"),
    [
        ([errno.EADDRINUSE, 10048], "another program is using that port"),
        ([errno.EADDRNOTAVAIL, 10049], "this computer is not connected at that address"),
        ([errno.EACCES, 10013], "the system does not allow that port"),
        ([errno.ENETDOWN, 10050], "no luck"),
    ],
)
def test_a_failure_is_told_in_words_on_any_system(codes, words, monkeypatch):
    for code in codes:
        refusing(monkeypatch, {"127.0.0.1": code})
        with pytest.raises(CamelError, match=f"^cannot listen on 127.0.0.1:81: {words}$"):
            listen_for_phones(Address("127.0.0.1", 81))


def test_a_port_that_is_really_taken(monkeypatch):
    with listen_for_phones(Address("127.0.0.1", 0)) as first:
        port = first.getsockname()[1]
        with pytest.raises(CamelError, match=f"127.0.0.1:{port}: another program"):
            listen_for_phones(Address("127.0.0.1", port))
        monkeypatch.setattr(address, "USUAL_PORT", port)
        with listen_for_phones(Address("127.0.0.1")) as second:
            assert second.getsockname()[1] != port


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
