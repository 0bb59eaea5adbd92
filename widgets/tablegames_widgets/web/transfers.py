"""Files on their way to and from one page, a part at a time, since a message's size is limited.

`static/files.js` is the other end.
"""

from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypeVar

from tablegames.engine import Refusal, require
from tablegames.sheets.text_files import called

from .screen import Answer, Download, Screen

T = TypeVar("T")

PART_BYTES = 1_000_000
MOST_AT_ONCE = 4
"""In each direction. One that was given up is forgotten when later ones need its place."""

_BROKEN_OFF = "That file was broken off on its way. Try again."


@dataclass
class _Arriving:
    name: str
    size: int
    data: bytearray = field(default_factory=bytearray)


class Transfers(Screen):
    """Actions that every page has beside its screen's. They change nothing that is drawn."""

    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._numbers = count(1)
        self._arriving: dict[int, _Arriving] = {}
        self._leaving: dict[int, bytes] = {}

    def do_file_coming(self, name: str, size: int) -> Answer:
        most = self._most_bytes
        limit = f"{most / 10**6:g} MB" if most >= 10**6 else f"{most / 1000:g} kB"
        require(size <= most, f"{called(name)} is too big: the limit is {limit}.")
        transfer = self._begin(self._arriving, _Arriving(name, size))
        return Answer({"transfer": transfer, "part": PART_BYTES})

    def do_file_part(self, transfer: int, data: bytes) -> Answer:
        file = self._arriving.get(transfer)
        if file is None or len(file.data) + len(data) > file.size:
            raise Refusal(_BROKEN_OFF)
        file.data += data
        return Answer(None)

    def attached(self, fields: dict[str, Any]) -> dict[str, Any]:
        """An action's fields, with an `Upload`'s in place of each `{"transfer": number}`."""
        if fields.keys() == {"transfer"} and isinstance(fields["transfer"], int):
            file = self._arriving.pop(fields["transfer"], None)
            if file is None or len(file.data) != file.size:
                raise Refusal(_BROKEN_OFF)
            return {"name": file.name, "data": bytes(file.data)}
        return {
            key: self.attached(value) if isinstance(value, dict) else value
            for key, value in fields.items()
        }

    def offer(self, file: Download) -> dict[str, object]:
        """Its first part, and the number by which to ask for any more."""
        size = len(file.data)
        transfer = self._begin(self._leaving, file.data) if size > PART_BYTES else None
        first = {"name": file.name, "data": file.data[:PART_BYTES]}
        return {"type": "download", **first, "size": size, "transfer": transfer}

    def do_file_rest(self, transfer: int, start: int) -> Answer:
        require(transfer in self._leaving and start >= 0, _BROKEN_OFF)
        data, end = self._leaving[transfer], start + PART_BYTES
        if end >= len(data):
            del self._leaving[transfer]
        return Answer(data[start:end])

    def _begin(self, under_way: dict[int, T], file: T) -> int:
        if len(under_way) == MOST_AT_ONCE:
            del under_way[min(under_way)]
        number = next(self._numbers)
        under_way[number] = file
        return number
