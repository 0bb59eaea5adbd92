"""Text out of a file's bytes, however it was saved."""

import re

from tablegames.engine import require

from .doubts import doubt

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

_WESTERN = "cp1252"
_UNICODE = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
)
_OTHER_KINDS = (
    (b"%PDF", "a PDF"),
    (b"{\\rtf", "rich text (.rtf)"),
    ((b"\x89PNG", b"\xff\xd8\xff", b"GIF8"), "a picture"),
)
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_INVISIBLE = re.compile("[\x1a\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ud800-\udfff\ufeff]")
_QUOTES = '",:'
_LINE_END = re.compile(r"\r\n|\r|\n")
_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|head|meta|style|table)\b", re.IGNORECASE)


def called(name: str) -> str:
    """How a refusal begins when it speaks of a file."""
    return quoted(name, 80) if name else "That file"


def quoted(text: str, most: int = 40) -> str:
    """Somebody's own words, cut short enough to stand in a refusal."""
    text = " ".join(visible(text).split())
    return f"“{text}”" if len(text) <= most else f"“{text[:most]}…”"


def check_size(data: bytes, name: str = "") -> None:
    require(len(data) <= MAX_BYTES, f"{called(name)} is over the limit of {MAX_BYTES / 1e6:g} MB.")


def read_text(data: bytes, name: str = "", alphabet: str = "") -> tuple[str, str]:
    """What `decode` gives, or a refusal that says what kind of file this is instead."""
    check_size(data, name)
    for signature, kind in _OTHER_KINDS:
        require(not data.startswith(signature), f"{called(name)} is {kind}. {SAVE_AS}")
    text, codec = decode(data, alphabet)
    require(
        not _CONTROLS.search(text), f"{called(name)} is neither text nor a spreadsheet. {SAVE_AS}"
    )
    require(
        not _MARKUP.match(text),
        f"{called(name)} is a web page or XML. Open it in a spreadsheet. {SAVE_AS}",
    )
    return text, codec


def decode(data: bytes, alphabet: str = "") -> tuple[str, str]:
    """The text, and the codec that was used if it was not Unicode.

    Code pages cannot be told apart in a few names, so any but the western one must be named.
    """
    import chardet

    codec = ALPHABETS.get(alphabet, alphabet) or _WESTERN
    require(
        codec in ALPHABETS.values(),
        f"There is no alphabet called {quoted(alphabet)}. Choose from: {'; '.join(ALPHABETS)}.",
    )
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=(*_UNICODE, _WESTERN), compat_names=False
    )["encoding"]
    if found in _UNICODE:
        return data.decode(found, "replace"), ""
    return data.decode(codec, "replace"), codec


def warn_of_letters(text: str, what: str, *, guessed: bool, remedy: str = "") -> None:
    """For a caller that shows no preview: say so if some letters were guessed at, or lost."""
    doubtful = re.compile(r"[^\x00-\x7f]" if guessed else "\ufffd")
    if word := next(filter(doubtful.search, text.split()), None):
        cause = (
            "is not Unicode, and was read as Western European" if guessed else "has lost letters"
        )
        words = f"{what} {cause}. If {quoted(word.strip(_QUOTES))} is wrong, save it again as UTF-8"
        doubt(words, UnicodeWarning, in_python=remedy)


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them (`str.splitlines` breaks at more), less unseen marks."""
    require(len(text) <= MAX_BYTES, f"That text is over the limit of {MAX_BYTES:,} characters.")
    lines = _LINE_END.split(visible(text))
    count = len(lines) - (not lines[-1])
    require(count <= MAX_LINES, f"That is {count:,} lines, and the limit is {MAX_LINES:,}.")
    return lines


def visible(text: str) -> str:
    return _INVISIBLE.sub("", text)
