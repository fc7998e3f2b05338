"""Where phones can find this computer, and which names it answers to."""

import ipaddress
import re
import socket
from contextlib import suppress
from functools import lru_cache

import ifaddr
import segno

EVERY_ADDRESS = ("0.0.0.0", "::")
LOOPBACK = "127.0.0.1"

_HOST = re.compile(r"(\[[0-9a-f:.]+\]|[a-z0-9_.-]+?)\.?(:[0-9]{1,5})?")
# Nobody can register a name under these, so none can be rebound to this computer from outside.
_LOCAL_SUFFIXES = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal")
_VIRTUAL = re.compile(
    "docker|br-|veth|virbr|vbox|vmnet|tun|tap[0-9]|wg|tailscale|zt|virtual|vmware|hyper-v|vpn|wsl",
    re.IGNORECASE,
)


def reachable_addresses(bind: str) -> list[str]:
    """The likeliest first. They come from the list of interfaces, so nothing is sent."""
    if bind not in EVERY_ADDRESS:
        return [f"[{bind}]" if ":" in bind else bind]
    ranked = []
    with suppress(OSError):
        for adapter in ifaddr.get_adapters():
            for ip in (ipaddress.ip_address(str(each.ip)) for each in adapter.ips if each.is_IPv4):
                is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
                if not ip.is_loopback:
                    ranked.append((ip.is_link_local, is_virtual, not ip.is_private, str(ip)))
    return [address for *_, address in sorted(ranked, key=lambda rank: rank[:3])] or [LOOPBACK]


def is_loopback(host: str) -> bool:
    return host.startswith("127.") or host.lower() in ("localhost", "[::1]")


def is_own_host(bind: str, header: str) -> bool:
    """Any address, so that a port can be forwarded, and any name that only a home network has."""
    if not (found := _HOST.fullmatch(header.lower())):
        return False
    name = found[1].strip("[]")
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    is_local = "." not in name or name.endswith(_LOCAL_SUFFIXES)
    return is_local or name in (bind.lower(), socket.gethostname().lower())


@lru_cache(maxsize=8)
def qr_rows(url: str) -> tuple[str, ...]:
    """As 0 and 1."""
    code = segno.make_qr(url, error="l")
    return tuple("".join(map(str, row)) for row in code.matrix)
