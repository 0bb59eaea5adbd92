"""Text out of a file's bytes, however it was saved."""

import codecs
import re

from .refusal import Refusal, require

MAX_BYTES = 2_000_000
MAX_LINES = 10_000
SAVE_AS = "Save it as .xlsx, CSV or plain text, or copy what is in it and paste that."

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_OTHER_KINDS = (
    (b"\xd0\xcf\x11\xe0", "an old Office file (.xls or .doc), or has a password"),
    (b"%PDF", "a PDF"),
    (b"{\\rtf", "rich text (.rtf)"),
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), "a picture"),
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_INVISIBLE = re.compile("[\x1a\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")


def called(name: str) -> str:
    """How a refusal begins when it speaks of a file."""
    return quoted(name, 80) if name else "That file"


def quoted(text: str, most: int = 40) -> str:
    """Somebody's own words, cut short enough to stand in a refusal."""
    text = " ".join(text.split())
    return f"“{text}”" if len(text) <= most else f"“{text[:most]}…”"


def check_size(data: bytes, name: str = "") -> None:
    require(len(data) <= MAX_BYTES, f"{called(name)} is over the limit of {MAX_BYTES / 1e6:g} MB.")


def decode(data: bytes, name: str = "") -> str:
    """UTF-8, UTF-16 or UTF-32, or failing those the Windows code page of western Europe."""
    check_size(data, name)
    for signature, kind in _OTHER_KINDS:
        require(not data.startswith(signature), f"{called(name)} is {kind}. {SAVE_AS}")
    data = data.removeprefix(codecs.BOM_UTF8)
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not _CONTROLS.search(text):
            return text
    raise Refusal(f"{called(name)} is neither text nor a spreadsheet. {SAVE_AS}")


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for marks, encoding in _MARKS:
        if data.startswith(marks):
            return (encoding,)
    # Without a mark, UTF-16 gives itself away by a zero beside each Latin letter.
    for zeros, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if zeros.count(0) * 2 > len(zeros):
            return (encoding,)
    return ("utf-8", "cp1252", "mac-roman")


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them (`str.splitlines` breaks at more), less unseen marks."""
    require(len(text) <= MAX_BYTES, f"That text is over the limit of {MAX_BYTES:,} characters.")
    lines = re.split(r"\r\n|\r|\n", visible(text))
    count = len(lines) - (not lines[-1])
    require(count <= MAX_LINES, f"That is {count:,} lines, and the limit is {MAX_LINES:,}.")
    return lines


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)
