"""The address that phones can reach, and its QR code."""

import ipaddress
import os
import socket
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import urlsplit

from markupsafe import Markup

from tablegames.engine import Refusal, require

from .. import site

TOPICS = frozenset({"setting/origin", "setting/join-address", "setting/adapter"})


class Adapter(NamedTuple):
    name: str
    host: str


@dataclass(frozen=True)
class Invitation:
    code: str
    address: str
    reachable: bool
    adapters: tuple[Adapter, ...] = ()
    """Those on which this computer serves the room, for the teacher to pick from."""

    @classmethod
    def to(cls, code: str) -> "Invitation":
        """The teacher's own choice of address; else her browser's; else this computer's."""
        origin = site.store().get("setting", "origin", str) or "http://127.0.0.1"
        lan_port = os.environ.get(site.LAN_PORT)
        adapters = lan_adapters() if _is_loopback(origin) and lan_port else ()
        if adapters:
            origin = f"http://{_picked(adapters).host}:{lan_port}"
        address = chosen_address() or f"{origin}{site.base_url()}join"
        return cls(code, address, not _is_loopback(address), adapters)

    @property
    def host(self) -> str | None:
        return urlsplit(self.address).hostname

    @property
    def link(self) -> str:
        return f"{self.address}?code={self.code}"

    @property
    def qr(self) -> Markup:
        return _qr(self.link)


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


def pick_adapter(host: str) -> None:
    found = [adapter for adapter in lan_adapters() if adapter.host == host]
    require(found, "This computer no longer has that address. Pick another.")
    with site.store().transaction():
        site.store().put("setting", "adapter", found[0])
        choose_address("")


def _picked(adapters: tuple[Adapter, ...]) -> Adapter:
    """The teacher's pick, which may have a new address today; else the likeliest."""
    pick = site.store().get("setting", "adapter", Adapter) or adapters[0]
    return min(adapters, key=lambda adapter: (adapter != pick, adapter.name != pick.name))


def lan_adapters() -> tuple[Adapter, ...]:
    """From the list of interfaces, real ones first, with no call to any other host."""
    import psutil

    virtual = ("docker", "br-", "veth", "vir", "vm", "vbox", "tun", "utun", "tap", "tailscale")
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(virtual), not ip.is_private, str(ip), name)
        for name, addresses in psutil.net_if_addrs().items()
        for ip in (ipaddress.ip_address(a.address) for a in addresses if a.family == socket.AF_INET)
        if name in up and not (ip.is_loopback or ip.is_link_local)
    ]
    return tuple(Adapter(name, host) for *_, host, name in sorted(found))


def _is_loopback(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    return host in ("localhost", "::1", "0.0.0.0") or host.startswith("127.")


@lru_cache(maxsize=64)
def _qr(address: str) -> Markup:
    import segno

    code = segno.make(address, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, border=3, title="QR code of the join address"))
