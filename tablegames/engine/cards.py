"""What every player-made card has, whichever game it is for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

import msgspec

from .values import Value


class Card(Value):
    """A game's card adds its numbers, each with a default and a `msgspec.Meta` title."""

    id: Annotated[str, msgspec.Meta(pattern=r"^[\w-]{1,40}\Z")]
    title: Annotated[str, msgspec.Meta(min_length=1, max_length=60, pattern=r"\S")]
    text: Annotated[str, msgspec.Meta(max_length=400)] = ""
    """What the card does in its maker's own words, which the table applies with manual moves."""
    flavour: Annotated[str, msgspec.Meta(max_length=200)] = ""
    picture: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{0,64}\Z")] = ""
    """The id of a picture in the library. A card plays the same without it."""


CardT = TypeVar("CardT", bound=Card)


@dataclass(frozen=True)
class CardKind(Generic[CardT]):
    """One sort of card that players can make: a Dubious card, a hero, a patient."""

    name: str
    label: str
    """Singular and in lower case, as it reads in a sentence."""
    card: type[CardT]
    ready_made: Callable[[], Sequence[CardT]]
    check: Callable[[CardT], None] = lambda card: None
    """Refuses a card that breaks a rule which its fields' types cannot state."""


AnyCardKind = CardKind[Any]
