"""The address that phones can reach, and its QR code."""

import ipaddress
import os
import socket
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

from markupsafe import Markup

from tablegames.engine import Refusal, require

from .. import site

TOPICS = frozenset({"setting/origin", "setting/join-address"})


@dataclass(frozen=True)
class Invitation:
    code: str
    address: str
    reachable: bool

    @classmethod
    def to(cls, code: str) -> "Invitation":
        """The teacher's own choice of address; else her browser's; else this computer's."""
        origin = site.store().get("setting", "origin", str) or "http://127.0.0.1"
        lan_port = os.environ.get(site.LAN_PORT)
        if _is_loopback(origin) and lan_port and (host := lan_address()):
            origin = f"http://{host}:{lan_port}"
        address = chosen_address() or f"{origin}{site.base_url()}join"
        return cls(code, address, not _is_loopback(address))

    @property
    def qr(self) -> Markup:
        return _qr(f"{self.address}?code={self.code}")


def note_origin(origin: str) -> None:
    """Only the teacher's browser knows by what name a proxy shows this server."""
    if origin != site.store().get("setting", "origin", str):
        site.store().put("setting", "origin", origin)


def chosen_address() -> str:
    return site.store().get("setting", "join-address", str) or ""


def choose_address(typed: str) -> None:
    """Take `192.168.1.5:8866` or a whole address. Nothing goes back to working it out."""
    address = typed.strip()
    if address:
        try:
            parts = urlsplit(address if "://" in address else f"http://{address}")
            usable = parts.hostname and parts.port != 0 and parts.scheme in ("http", "https")
        except ValueError:
            raise Refusal("That is not an address. Try one like 192.168.1.5:8866.") from None
        require(
            usable and len(address) <= 200 and " " not in address,
            "That is not an address. Try one like 192.168.1.5:8866.",
        )
        # A pasted home page's address holds the token, which must never be projected.
        base = parts.path.partition("/tablegames")[0].rstrip("/").removesuffix("/join")
        address = f"{parts.scheme}://{parts.netloc}{base or site.base_url().rstrip('/')}/join"
    site.store().put("setting", "join-address", address)


def lan_address() -> str:
    """From the list of interfaces, real ones first, with no call to any other host."""
    import psutil

    virtual = ("docker", "br-", "veth", "vir", "vm", "vbox", "tun", "utun", "tap", "tailscale")
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(virtual), not ip.is_private, str(ip))
        for name, addresses in psutil.net_if_addrs().items()
        for ip in (ipaddress.ip_address(a.address) for a in addresses if a.family == socket.AF_INET)
        if name in up and not (ip.is_loopback or ip.is_link_local)
    ]
    return min(found)[2] if found else ""


def _is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    return host in ("localhost", "::1", "0.0.0.0") or host.startswith("127.")


@lru_cache(maxsize=64)
def _qr(address: str) -> Markup:
    import segno

    code = segno.make(address, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, title="QR code of the join address"))
