"""The one address at which the phones find this computer."""

import os
import re
import socket
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple

import ifaddr
import segno

from camel_tui.errors import CamelError, MalformedError, quoted

USUAL_PORT = 22635  # CAMEL on a phone's keypad

_SPELLING = re.compile(r"(?:\[(?P<v6>.*)\]|(?P<v4>[^:]*))(?::(?P<port>[0-9]{1,5}))?")
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]|podman|cni|bridge|u?tun|tap|wg|ppp|zt|ipsec)"
    r"|virtual|vpn|tailscale|wireguard|wintun|zerotier|nordlynx",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|^en0$", re.IGNORECASE)


class Address(NamedTuple):
    """What is left out is for the app to choose. Port 0 is any that is free."""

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
    """This computer's addresses on private networks, the likeliest to be shared with a phone
    first. The system does not say which that is, so it is judged by the adapters' names."""
    found = [
        (bool(_WIRELESS.search(adapter.nice_name)), IPv4Address(it.ip))
        for adapter in ifaddr.get_adapters()
        if not _VIRTUAL.search(adapter.nice_name)
        for it in adapter.ips
        if it.is_IPv4 and it.network_prefix < 32  # else it is one end of a tunnel
    ]
    return [
        str(ip)
        for _, ip in sorted(found, reverse=True)  # so 192.168, which homes use, comes before 10
        if ip.is_private and not (ip.is_loopback or ip.is_link_local or ip.is_unspecified)
    ]


def default_ip() -> str:
    if not (ips := local_ips()):
        raise CamelError(
            "this computer is on no private network: join the phones' Wi-Fi, or name an address"
        )
    return ips[0]


def listen(ip: str, *ports: int) -> socket.socket:
    """On the first of these ports that can be had."""
    family = socket.AF_INET6 if ":" in ip else socket.AF_INET
    try:
        return socket.create_server((ip, ports[0]), family=family)
    except OSError as error:
        if ports[1:]:
            return listen(ip, *ports[1:])
        why = os.strerror(error.errno or 0).lower()
        raise CamelError(f"cannot listen on {Address(ip, ports[0])}: {why}") from None


def qr_rows(url: str) -> list[str]:
    """Two modules to a character, and 37 by 19 for any IPv4 address. The blocks are the dark ones,
    so paint them black on white."""
    rows = [[*row] for row in segno.make_qr(url, error="L").matrix_iter(border=4)]
    rows.append([0] * len(rows))
    return [
        "".join(" ▄▀█"[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
