"""What players wrote in a log, for a teacher to read, hide or edit."""

from collections.abc import Iterator
from functools import cache

import msgspec.inspect as types
from msgspec.structs import replace

from .match import AnyMatch
from .refusal import require
from .values import Move, SeatId, Value


class Writing(Value):
    position: int
    field: str
    seat: SeatId
    text: str


def writings(match: AnyMatch) -> Iterator[Writing]:
    for position, entry in enumerate(match.log[: match.position]):
        for field in _word_fields(type(entry.move)):
            if text := getattr(entry.move, field):
                yield Writing(position, field, entry.seat, text)


def reword(match: AnyMatch, writing: Writing, text: str) -> None:
    """Change the words in the log itself, so that no save, export or undo brings them back."""
    require(writing in writings(match), "Those words have changed since this page was drawn.")
    entries, position = match.log[writing.position :], match.position
    entries[0] = replace(entries[0], move=replace(entries[0].move, **{writing.field: text}))
    match.position = writing.position
    for entry in entries:
        match.play(entry.seat, entry.move, automatic=entry.automatic)
    match.position = position


@cache
def _word_fields(move: type[Move]) -> tuple[str, ...]:
    shape = types.type_info(move)
    assert isinstance(shape, types.StructType)
    return tuple(
        field.name
        for field in shape.fields
        if isinstance(field.type, types.Metadata) and (field.type.extra or {}).get("words")
    )
