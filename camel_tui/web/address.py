"""The address at which the phones find this computer, and its QR code."""

import errno
import re
import socket
from enum import IntEnum, auto
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple

import ifaddr
import segno
from rich.text import Text

from camel_tui.errors import CamelError, MalformedError, quoted, reason

USUAL_PORT = 22635  # CAMEL on a phone's keypad

_SPELLING = re.compile(r"(?:\[(?P<v6>.*)\]|(?P<v4>[^:]*))(?::(?P<port>[0-9]{1,5}))?")

# The system does not say which network the phones are on, so we go by its names. Each pattern is
# tried on the adapter's name and on the connection's, which differ on Windows.
_WINDOWS_HOTSPOT = re.compile(r"wi-?fi direct|hosted network", re.IGNORECASE)
_MAC_BRIDGE = re.compile(r"^bridge1[0-9][0-9]$")  # for Internet Sharing, or for virtual machines
_MAC_HOTSPOT_IP = "192.168.2.1"
_HYPER_V = re.compile(r"hyper-v virtual|^vethernet", re.IGNORECASE)
_HYPER_V_INTERNAL = re.compile(r"default switch|wsl|docker|internal|\bnat\b", re.IGNORECASE)
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]|podman|cni|bridge|u?tun|tap|wg|ppp|zt|ipsec)"
    r"|virtual|vpn|tailscale|wireguard|wintun|zerotier|nordlynx",
    re.IGNORECASE,
)
_WI_FI = re.compile(r"^wl|wi-?fi|wireless|802\.11|^en0$", re.IGNORECASE)

_WHY_NOT = {  # the numbers are Windows' own
    (errno.EADDRINUSE, 10048): "another program is using that port",
    (errno.EADDRNOTAVAIL, 10049): "this computer is not connected at that address",
    (errno.EACCES, 10013): "the system does not allow that port",
}
_LIGHT, _DARK = "#ffffff", "#000000"


class _Network(IntEnum):
    """The likeliest to have the phones on it comes first."""

    HOTSPOT = auto()  # this computer's own
    WI_FI = auto()
    WIRED = auto()
    BRIDGE = auto()  # it may lead to a real network, or only to virtual machines
    VIRTUAL = auto()  # a VPN's or a container's, which no phone can reach


class Address(NamedTuple):
    """The app chooses whichever part is None. Port 0 means any free port."""

    ip: str | None = None
    port: int | None = None

    def __str__(self) -> str:
        """As in a URL, and so as a browser sends it in `Host`."""
        ip = f"[{self.ip}]" if ":" in str(self.ip) else str(self.ip)
        return ip if self.port == 80 else f"{ip}:{self.port}"


def parse_address(text: str) -> Address:
    """`192.168.1.20:8000`, or either half of it."""
    try:
        if not (match := _SPELLING.fullmatch(text.strip())) or int(match["port"] or 0) > 65535:
            raise ValueError(text)
        name = match["v6"] or match["v4"]
        ip = ip_address("127.0.0.1" if name == "localhost" else name) if name else None
    except ValueError:
        raise MalformedError(
            f"{quoted(text)} is not an address like 192.168.1.20 or 192.168.1.20:8000"
        ) from None
    if ip and (getattr(ip, "ipv4_mapped", None) or ip).is_unspecified:
        raise MalformedError(f"{ip} would open the game to every network: name one address")
    return Address(str(ip) if ip else None, int(match["port"]) if match["port"] else None)


def local_ips() -> list[str]:
    """This computer's addresses that a phone might reach, the likeliest first. On Windows these
    include the old addresses of unplugged adapters, which cannot be listened on."""
    found = [
        (_network(adapter, it), IPv4Address(it.ip))
        for adapter in ifaddr.get_adapters()
        for it in adapter.ips
        if it.is_IPv4 and it.network_prefix < 32  # else it is one end of a tunnel
    ]
    found.sort(key=lambda it: (it[0], -int(it[1])))  # 192.168, which homes use, comes before 10
    return [
        str(ip)
        for network, ip in found
        if network is not _Network.VIRTUAL
        if ip.is_private and not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
    ]


def _network(adapter: ifaddr.Adapter, connection: ifaddr.IP) -> _Network:
    def named(pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, (adapter.nice_name, connection.nice_name)))

    if named(_WINDOWS_HOTSPOT):
        return _Network.HOTSPOT
    if named(_MAC_BRIDGE):
        return _Network.HOTSPOT if connection.ip == _MAC_HOTSPOT_IP else _Network.BRIDGE
    if named(_HYPER_V):
        return _Network.VIRTUAL if named(_HYPER_V_INTERNAL) else _Network.BRIDGE
    if named(_VIRTUAL):
        return _Network.VIRTUAL
    return _Network.WI_FI if named(_WI_FI) else _Network.WIRED


def listen_for_phones(wanted: Address) -> socket.socket:
    """Listens on the first address that works. With no IP given, it tries each of `local_ips`.
    With no port given, it tries the usual one and then any. `getsockname` tells which it took."""
    ips = [wanted.ip] if wanted.ip else local_ips()
    if not ips:
        raise CamelError(
            "this computer is on no private network: join the phones' Wi-Fi, or name an address"
        )
    ports = (USUAL_PORT, 0) if wanted.port is None else (wanted.port,)
    failures: dict[str, str] = {}  # the first for each IP
    for ip in ips:
        family = socket.AF_INET6 if ":" in ip else socket.AF_INET
        for port in ports:
            try:
                return socket.create_server((ip, port), family=family)
            except OSError as error:
                failures.setdefault(ip, f"{Address(ip, port)}: {_why_not(error)}")
    raise CamelError(f"cannot listen on {'; nor on '.join(failures.values())}")


def _why_not(error: OSError) -> str:
    known = (words for codes, words in _WHY_NOT.items() if error.errno in codes)
    return next(known, reason(error).partition(" (while attempting")[0])


def qr_rows(url: str) -> list[Text]:
    """The code in black on white, 37 by 19 cells for any IPv4 address.

    A cell shows two squares: its background is the upper one, and `▄` the lower. Some terminals,
    such as the Mac's own, leave a gap above each character, which would cut through `▀` or `█`.
    """
    matrix = segno.make_qr(url, error="L").matrix_iter(border=4)
    rows = [[_DARK if square else _LIGHT for square in row] for row in matrix]
    rows.append([_LIGHT] * len(rows))  # their number is always odd
    return [
        Text.assemble(*map(_cell, upper, lower))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]


def _cell(upper: str, lower: str) -> tuple[str, str]:
    return " " if upper == lower else "▄", f"{lower} on {upper}"
