"""Packing a class's files, and reading a zip that may be anything at all."""

import io
import re
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Mapping

from tablegames.engine import Refusal, require
from tablegames.storage.versioned import MAX_FILE_BYTES

MAX_UNPACKED_BYTES = MAX_FILE_BYTES
"""Of the files that are read. Nothing else in a zip is ever unpacked."""

_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


def file_name(words: str, otherwise: str) -> str:
    """Somebody's words as part of a file's name, safe on any system."""
    plain = unicodedata.normalize("NFKC", words).lower()
    return "-".join(re.findall(r"[^\W_]+", plain))[:40].strip("-") or otherwise


def pack(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, data in sorted(files.items()):
            entry = zipfile.ZipInfo(path, time.localtime()[:6])
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpacked_bytes(data: bytes, suffix: str) -> int:
    """The size of the files of one kind in a zip that `pack` made."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(e.file_size for e in archive.infolist() if e.filename.endswith(suffix))


class Folder:
    """The folder in a zip that holds the manifest. It is read in memory, within a budget."""

    def __init__(self, data: bytes, manifest: str) -> None:
        require(data, "This file is empty, so it is not a class file.")
        require(
            b"PK".startswith(data[:2]), "This is not a class file. Choose the class’s zip file."
        )
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except _ZIP_ERRORS:
            raise Refusal("This zip file is cut short or damaged. Copy it again.") from None
        # Some Windows tools write backslashes, and some systems change the case of names.
        self._entries = {e.filename.replace("\\", "/").lower(): e for e in self._zip.infolist()}
        found = [path for path in self._entries if path.rpartition("/")[2] == manifest]
        require(found, f"This zip file is not a class file: it has no {manifest}.")
        require(len(found) == 1, f"This zip file holds {len(found)} classes. Zip one at a time.")
        self._root = found[0].removesuffix(manifest)
        self._budget = MAX_UNPACKED_BYTES

    def __contains__(self, path: str) -> bool:
        return self._root + path.lower() in self._entries

    def read(self, path: str) -> bytes:
        entry, called = self._entries.get(self._root + path.lower()), f"“{path[:80]}”"
        if entry is None:
            raise Refusal(f"{called} is missing from this class file.")
        require(not entry.flag_bits & 1, "This zip file has a password. Zip it again without one.")
        # The other methods cannot be unpacked a little at a time.
        usual = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        require(usual, "This zip file is compressed in an unusual way. Zip it again with Deflate.")
        self._budget -= entry.file_size
        most = MAX_UNPACKED_BYTES // 10**6
        require(self._budget >= 0, f"A class file’s games can unpack to at most {most} MB.")
        try:
            with self._zip.open(entry) as file:
                return file.read(entry.file_size + 1)
        except _ZIP_ERRORS:
            raise Refusal(f"{called} is damaged in this class file. Copy it again.") from None
