"""The cells of an .xlsx, .xls or .ods workbook, as the text that a person would have typed.

Each kind has its own reader, because python-calamine, which reads all three, tells 7% from 0.07 in
none of them, and sets memory aside for every empty cell.
"""

import io
import zipfile

from tablegames.engine import Refusal, require

from ..cells import Grid
from ..text_files import SAVE_AS, called, check_size
from .book import Book

MAX_UNPACKED_BYTES = 20_000_000

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OTHER_KINDS = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "xl/workbook.bin": "a binary workbook (.xlsb)",
    "Index/Document.iwa": "a Numbers or Pages file",
}


def is_workbook(data: bytes) -> bool:
    """Whether it is packed as a workbook is. Contents decide, since file names often mislead."""
    return data.startswith((*_ZIP, _OLD_OFFICE))


def read_workbook(data: bytes, name: str = "") -> dict[str, Grid]:
    """Each visible sheet that holds anything. A formula with no saved result stays a formula."""
    check_size(data, name)
    book = Book(name)
    try:
        if data.startswith(_OLD_OFFICE):
            from .xls import read
        elif "content.xml" in _members(data, name):
            from .ods import read
        else:
            from .xlsx import read
        read(data, book)
    except Refusal:
        raise
    except Exception as error:  # A damaged file fails anywhere in zip, zlib, XML or its reader.
        raise Refusal(
            f"{called(name)} is damaged, has a password, or is not a workbook. {SAVE_AS}"
        ) from error
    return book.sheets


def _members(data: bytes, name: str) -> list[str]:
    """What is in the archive, once it is known to be a workbook that is safe to unpack."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = archive.namelist()
        for member, kind in _OTHER_KINDS.items():
            require(member not in members, f"{called(name)} is {kind}. {SAVE_AS}")
        require(
            "[Content_Types].xml" in members or "content.xml" in members,
            f"{called(name)} is a zip archive. Unpack it, and choose the file inside.",
        )
        require(
            sum(member.file_size for member in archive.infolist()) <= MAX_UNPACKED_BYTES,
            f"{called(name)} unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB.",
        )
        # This reads a little at a time, and so is a safe way to find an understated size.
        if damaged := archive.testzip():
            raise zipfile.BadZipFile(damaged)
    return members
