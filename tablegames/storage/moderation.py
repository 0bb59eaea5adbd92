"""What players wrote in a log, for a teacher to read, hide or edit."""

from collections.abc import Iterator
from functools import cache
from operator import attrgetter

import msgspec.inspect as types
from msgspec.structs import replace

from tablegames.engine import Move, SeatId, Value, require
from tablegames.engine.cards import Card
from tablegames.engine.match import AnyMatch

HIDDEN = "(hidden)"


class Writing(Value):
    position: int
    field: str
    seat: SeatId
    text: str

    @property
    def is_drawing(self) -> bool:
        """Its text is then the address of a picture, which can be hidden but not edited."""
        return self.field == "drawing" and self.text.startswith("data:image/")


def writings(match: AnyMatch) -> Iterator[Writing]:
    for position, entry in enumerate(match.log[: match.position]):
        for field in _word_fields(type(entry.move)):
            if text := attrgetter(field)(entry.move):
                yield Writing(position, field, entry.seat, text)


def has_words(move: Move) -> bool:
    return bool(_word_fields(type(move)))


def reword(match: AnyMatch, writing: Writing, text: str) -> None:
    """Change the words in the log itself, so that no save, export or undo brings them back."""
    require(writing in writings(match), "Those words have changed since this page was drawn.")
    entries = match.log[writing.position :]
    entries[0] = replace(entries[0], move=_reworded(entries[0].move, writing.field, text))
    match.rewrite(writing.position, entries)


def _reworded(move: Move, field: str, text: str) -> Move:
    name, _, on_card = field.partition(".")
    if not on_card:
        return replace(move, **{name: text})
    # A card needs a title, and free text must stay free text or its manual moves would not replay.
    card = replace(getattr(move, name), **{on_card: text.strip() or HIDDEN})
    return replace(move, **{name: card})


@cache
def _word_fields(move: type[Move]) -> tuple[str, ...]:
    """Those typed `Words`, and the words on a card that the move brings in: `card.title`."""
    shape = types.type_info(move)
    assert isinstance(shape, types.StructType)
    found = []
    for field in shape.fields:
        if isinstance(field.type, types.Metadata) and (field.type.extra or {}).get("words"):
            found.append(field.name)
        elif isinstance(field.type, types.StructType) and issubclass(field.type.cls, Card):
            found += [f"{field.name}.{part}" for part in ("title", "text", "flavour")]
    return tuple(found)
