"""Numbers as pupils type them: 16,000 and 16 000, 0,5 and 1/6, 45% and 1 1/2."""

import math
import re
import unicodedata

from tablegames.engine import Refusal

MAX_LENGTH = 60
NOT_A_NUMBER = "This answer should be one number, in digits, such as 12."

_GROUPED = re.compile(
    r"(?P<whole>[1-9]\d{0,2}(?P<gap>[,. '_])(?:\d{2}(?P=gap))*\d{3}(?:(?P=gap)\d{3})*)"
    r"(?:(?!(?P=gap))[.,](?P<part>\d*))?"
)
"""In thousands, or in lakhs: 1,00,000."""
_PLAIN = re.compile(r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?")
_MIXED = re.compile(r"(\d+) (\d{1,2}) ?/ ?(\d+)")
_OVER = re.compile(r" ?(?:/|÷| in | out of ) ?")
_WORDS = re.compile(r"(?:(?:about|roughly|[=≈~]) ?)?([-+]?) ?(.*?) ?(%|per ?cent)?\.?")
_ALIKE = str.maketrans("−–’⁄·", "--'/.")


def read_typed(text: str, near: float | None = None, unit: str = "") -> float:
    """`near` settles what could be read in two ways: whether 16.000 is 16, or 45% is 0.45."""
    readings = [each for each in _readings(_tidied(text, unit), unit) if math.isfinite(each)]
    if not readings:
        raise Refusal(NOT_A_NUMBER)
    if not near or not readings[0]:
        return readings[0]
    return min(readings, key=lambda each: abs(_magnitude(each) - _magnitude(near)))


def in_digits(number: float) -> str:
    """As we write it back: 16,000 or 0.1667."""
    if 0 < abs(number) < 1:
        return f"{number:.4g}"
    return f"{number + 0.0:,.4f}".rstrip("0").rstrip(".")


def _tidied(text: str, unit: str) -> str:
    if len(text) > MAX_LENGTH:
        return ""
    text = re.sub(r"(?=[¼-¾⅐-⅞])", " ", text)  # Or 1½ would become 11/2.
    if re.search("[²³¹⁰-⁹]", text.replace(unit, "")):  # Or 2⁵ would become 25.
        return ""
    text, unit = (
        " ".join(unicodedata.normalize("NFKC", each).translate(_ALIKE).lower().split())
        for each in (text, unit)
    )
    if unit != "%":
        text = text.removesuffix(unit).removesuffix(unit.removesuffix("s")).removeprefix(unit)
    return text.strip()


def _readings(text: str, unit: str) -> list[float]:
    """The usual one comes first."""
    found = _WORDS.fullmatch(text)
    if found is None:
        return []
    sign, digits, per_cent = found.groups()
    numbers = _unsigned(digits)
    if per_cent and unit != "%":
        numbers += [number / 100 for number in numbers]
    elif unit == "%" and not per_cent and _OVER.search(digits):
        numbers = [*(number * 100 for number in numbers), *numbers]
    return [-number if sign == "-" else number for number in numbers]


def _unsigned(digits: str) -> list[float]:
    if mixed := _MIXED.fullmatch(digits):
        return [int(mixed[1]) + part for part in _unsigned(f"{mixed[2]}/{mixed[3]}")]
    match _OVER.split(digits):
        case [top, bottom]:
            return [over / under for over in _decimal(top) for under in _decimal(bottom) if under]
        case _:
            return _decimal(digits)


def _decimal(digits: str) -> list[float]:
    numbers = [float(digits.replace(",", "."))] if _PLAIN.fullmatch(digits) else []
    if grouped := _GROUPED.fullmatch(digits):
        whole = grouped["whole"].replace(grouped["gap"], "")
        numbers.insert(grouped["gap"] == ".", float(f"{whole}.{grouped['part'] or 0}"))
    return numbers


def _magnitude(number: float) -> float:
    return math.log(abs(number)) if number else -math.inf
