"""Our own files: JSON objects that begin with their format's name and version."""

import json
from dataclasses import dataclass
from typing import TypeVar

import msgspec

from tablegames.engine import Refusal, Value, require
from tablegames.engine.values import MAX_DEPTH, read_value
from tablegames.sheets.text_files import decode, warn_of_letters

MAX_FILE_BYTES = 200_000_000
"""The most that a teacher's page takes in one file, and so the most that any format may."""


class File(Value):
    format: str
    version: int


FileT = TypeVar("FileT", bound=File)


@dataclass(frozen=True)
class Format:
    name: str
    version: int
    """The one that is written, and the newest that can be read."""
    called: str
    """What a teacher knows such a file as: "save"."""
    most_bytes: int

    def read(self, data: bytes, shape: type[FileT]) -> FileT:
        what = self.called
        require(
            len(data) <= self.most_bytes, f"A {what} can be at most {self.most_bytes // 10**6} MB."
        )
        fields = self._parse(data)
        if not isinstance(fields, dict) or fields.get("format") != self.name:
            raise Refusal(f"This file is not a tablegames {what}.")
        # The version comes first, since a newer file may have any other fields.
        version = read_value(fields.get("version"), int, f"This {what}'s version")
        require(version >= 1, f"This {what} is damaged: there is no version {version}.")
        require(
            version <= self.version,
            f"This {what} is from a newer tablegames (format {version}; this one reads up to "
            f"{self.version}). Update tablegames to open it.",
        )
        # There is room for a file to wrap whatever a page was allowed to send.
        return read_value(fields, shape, f"This {what}", deepest=2 * MAX_DEPTH)

    def _parse(self, data: bytes) -> object:
        what = self.called
        text, codec = decode(data)
        require(text.strip(), f"This file is empty, so it is not a {what}.")
        try:
            fields = json.loads(text)
        except (ValueError, RecursionError) as error:
            start = "".join(text[:200].split())
            ours = self.name in start or f'{{"format":"{self.name}'.startswith(start)
            require(ours, f"This file is not a tablegames {what}.")
            line = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise Refusal(f"This {what} is cut short or damaged{line}.") from None
        if codec:
            warn_of_letters(text, f"This {what}", guessed=True)
        return fields


def write_file(file: File) -> bytes:
    return msgspec.json.format(msgspec.json.encode(file), indent=1) + b"\n"
