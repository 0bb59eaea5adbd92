"""The set-up's own patients and cards, which the form gives one a line."""

from tablegames.engine import require
from tablegames.engine.values import MAX_WORDS
from tablegames.storage.seats import Seat
from tablegames.surgeon.state import MAX_OWN_CARDS, MAX_OWN_PATIENTS

from ..boards import Fields


def prepare(seats: tuple[Seat, ...], options: Fields) -> Fields:
    return {
        **options,
        "own_patients": _lines(options.get("own_patients", ""), "patients", MAX_OWN_PATIENTS),
        "own_cards": _lines(options.get("own_cards", ""), "cards", MAX_OWN_CARDS),
    }


def _lines(typed: object, what: str, most: int) -> list[str]:
    require(isinstance(typed, str), f"Type your own {what} as text, one a line.")
    lines = [line.strip() for line in str(typed).splitlines() if line.strip()]
    require(len(lines) <= most, f"You can add at most {most} {what}, not {len(lines):,}.")
    for line in lines:
        require(
            len(line) <= MAX_WORDS,
            f"Your own {what} can be at most {MAX_WORDS} characters each: shorten “{line[:30]}…”.",
        )
    return lines
