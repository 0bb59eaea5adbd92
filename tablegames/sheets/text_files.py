"""Text out of a file's bytes, however it was saved."""

import json
import re

from tablegames.engine import Refusal, require

MAX_BYTES = 2_000_000
MAX_LINES = 10_000
SAVE_AS = "Save it as .xlsx, CSV or plain text, or copy what is in it and paste that."
ALPHABETS = {
    "Western European": "cp1252",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Baltic": "cp1257",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Vietnamese": "cp1258",
    "Thai": "cp874",
    "Japanese": "cp932",
    "Chinese, simplified": "gb18030",
    "Chinese, traditional": "cp950",
    "Korean": "cp949",
    "Western European (Mac)": "mac_roman",
    "Western European (DOS)": "cp850",
}
"""What a spreadsheet saves a plain CSV in, by where its computer was set up."""

_OTHER_KINDS = (
    (b"\xd0\xcf\x11\xe0", "an old Office file (.xls or .doc), or has a password"),
    (b"%PDF", "a PDF"),
    (b"{\\rtf", "rich text (.rtf)"),
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), "a picture"),
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_INVISIBLE = re.compile("[\x1a\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ud800-\udfff\ufeff]")
_LINE_END = re.compile(r"\r\n|\r|\n")
_GARBLED = re.compile(
    r"""
    [^\x00-\x7fÀ-ÿŠšŽžŒœ‘’“”„«»–—…•·€£°²½¼ªº¡¿©®™§±µ]  # A sign that a class's lists do not use.
    | [À-ÿ]{3} | \b[À-ÿ]{2}\b                         # Another alphabet.
    | [ÐðÝýÞþ] | £[a-z]                                # Turkish and Polish letters.
    | [a-z][À-ÖØ-ÞŠŽŒ•] | [a-z]‘(?![A-Z]) | \w“\w      # A Mac's or DOS's accents, or Japanese.
    """,
    re.VERBOSE,
)
_ACUTE_FOR_APOSTROPHE = re.compile(r"(?<=[A-Za-z])´(?=[A-Za-zÀ-ÿ])")
_ICELANDIC = re.compile(
    r"""
    \b (?= \w*[a-z] )
    # Its ð, ý and þ are also Turkish ğ, ı and ş, so the word must show some other sign of it.
    (?= Guð | Þor | \w*(?: [áéíóúÁÉÍÓÚ] | æ\w | [aeiouö][fgr]ð | [aeio]ður\b | sson\b ) )
    (?= \w*[ðýþÝÞ] ) [A-ZÁÉÍÓÚÝÞÆÖ] [a-záéíóúýþæöð]+ \b
    """,
    re.VERBOSE,
)


def called(name: str) -> str:
    """How a refusal begins when it speaks of a file."""
    return quoted(name, 80) if name else "That file"


def quoted(text: str, most: int = 40) -> str:
    """Somebody's own words, cut short enough to stand in a refusal."""
    text = " ".join(visible(text).split())
    return f"“{text}”" if len(text) <= most else f"“{text[:most]}…”"


def check_size(data: bytes, name: str = "") -> None:
    require(len(data) <= MAX_BYTES, f"{called(name)} is over the limit of {MAX_BYTES / 1e6:g} MB.")


def decode(data: bytes, name: str = "") -> str:
    text, codec = read_text(data, name)
    if codec:
        check_western(text, called(name))
    return text


def read_text(data: bytes, name: str = "", alphabet: str = "") -> tuple[str, str]:
    """The text, and the codec that was used if it was not Unicode."""
    check_size(data, name)
    for signature, kind in _OTHER_KINDS:
        require(not data.startswith(signature), f"{called(name)} is {kind}. {SAVE_AS}")
    text, unicode = as_text(data)
    require(
        not _CONTROLS.search(text), f"{called(name)} is neither text nor a spreadsheet. {SAVE_AS}"
    )
    codec = "" if unicode else ALPHABETS.get(alphabet, alphabet) or "cp1252"
    return data.decode(codec, "replace") if codec else text, codec


def as_text(data: bytes) -> tuple[str, bool]:
    """The text, and whether it was sound Unicode. If not, see `check_western` before using it."""
    encoding = json.detect_encoding(data)  # It tells UTF-8, 16 and 32 apart, in any text.
    try:
        return data.decode(encoding), True
    except UnicodeDecodeError:
        return data.decode("cp1252" if encoding == "utf-8" else encoding, "replace"), False


def check_western(text: str, what: str) -> None:
    """Other code pages cannot be told apart in a few names, so they are refused, not guessed."""
    for number, line in enumerate(_LINE_END.split(text), 1):
        if word := next(filter(_is_garbled, line.split()), None):
            raise Refusal(
                f"{what} is in an old or damaged encoding: line {number} reads {quoted(word)}. "
                "Save it again as UTF-8 (in Excel, “CSV UTF-8”)."
            )


def _is_garbled(word: str) -> bool:
    return bool(_GARBLED.search(_ICELANDIC.sub("", _ACUTE_FOR_APOSTROPHE.sub("'", word))))


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them (`str.splitlines` breaks at more), less unseen marks."""
    require(len(text) <= MAX_BYTES, f"That text is over the limit of {MAX_BYTES:,} characters.")
    lines = _LINE_END.split(visible(text))
    count = len(lines) - (not lines[-1])
    require(count <= MAX_LINES, f"That is {count:,} lines, and the limit is {MAX_LINES:,}.")
    return lines


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)
