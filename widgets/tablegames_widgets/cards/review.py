"""What a class says about its cards: the teacher's brief and comments, the gallery and its vote."""

import time
import zlib
from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from tablegames.cards.records import AnyHolding
from tablegames.engine import Refusal, Value, require
from tablegames.engine.cards import Card

from .workshop import Workshop, written

MAX_WORDS = 300
Words = Annotated[str, msgspec.Meta(max_length=2 * MAX_WORDS)]
"""A browser's `maxlength` counts a line break as one character, and may send two."""

Vote = Literal["weak", "fair", "strong"]
VOTES: dict[Vote, str] = {"weak": "Too weak", "fair": "Fair", "strong": "Too strong"}

NO_CARD = ""
"""What a comment is about, if it is on a draft or to a pupil who has made nothing."""


class Comment(Value):
    text: Words
    at: float
    read: bool = False


class _Comments(Value):
    """One pupil's."""

    by_card: dict[str, Comment] = {}  # noqa: RUF012
    version: Literal[1] = 1


class _Gallery(Value):
    written: dict[str, float] = {}  # noqa: RUF012
    """By card, when the words that the teacher shared were written."""
    version: Literal[1] = 1


class _Ballot(Value):
    """One card's."""

    rules: int
    by_pupil: dict[str, Vote] = {}  # noqa: RUF012
    version: Literal[1] = 1


def rules_of(card: Card) -> int:
    """A checksum of what a card does. A new title or picture leaves it as fair as it was."""
    return zlib.crc32(msgspec.json.encode(replace(card, id="", title="", flavour="", picture="")))


class Review:
    def __init__(self, workshop: Workshop) -> None:
        self.workshop = workshop
        self._transaction = workshop.library.store.transaction
        self.topics = {workshop.topic("brief"), workshop.topic("gallery")}

    def brief(self) -> str:
        return self.workshop.get("brief", str) or ""

    def set_brief(self, text: str) -> None:
        self.workshop.put("brief", text.strip())

    def comments_topic(self, pupil_id: str) -> str:
        return self.workshop.topic(f"comments/{pupil_id}")

    def comments(self, pupil_id: str) -> dict[str, Comment]:
        """By the card that each is about."""
        return (self.workshop.get(f"comments/{pupil_id}", _Comments) or _Comments()).by_card

    def comment(self, pupil_id: str, card_id: str, text: str) -> None:
        """It replaces any other about that card. With no words, that one is taken back."""
        with self._transaction():
            self.workshop.classroom.pupil(pupil_id)
            theirs = [NO_CARD, *(each.id for each in self.workshop.cards_of(pupil_id))]
            require(card_id in theirs, "That card is no longer here.")
            kept = {id: each for id, each in self.comments(pupil_id).items() if id != card_id}
            new = {card_id: Comment(text.strip(), time.time())} if text.strip() else {}
            self._keep_comments(pupil_id, kept | new)

    def mark_read(self, pupil_id: str, at: float) -> None:
        """By its time, so that one which has just replaced it stays unread."""
        with self._transaction():
            comments = self.comments(pupil_id)
            read = {id: replace(each, read=True) for id, each in comments.items() if each.at == at}
            self._keep_comments(pupil_id, comments | read)

    def gallery(self) -> list[AnyHolding]:
        """The first shared comes first. An edit takes a card out until the teacher has read it."""
        shared = self._shared()
        found = filter(None, map(self.workshop.library.find, shared))
        return [each for each in found if not each.vetoed and written(each) == shared[each.id]]

    def share(self, seen: Mapping[str, float]) -> None:
        """Cards as they were `written` when the teacher saw them."""
        with self._transaction():
            self.workshop.put("gallery", _Gallery(self._shared() | dict(seen)))

    def hide(self, card_id: str) -> None:
        with self._transaction():
            others = {id: at for id, at in self._shared().items() if id != card_id}
            self.workshop.put("gallery", _Gallery(others))

    def votes_topic(self, card_id: str) -> str:
        return self.workshop.topic(f"votes/{card_id}")

    def voter_topic(self, pupil_id: str) -> str:
        return self.workshop.topic(f"voter/{pupil_id}")

    def votes(self, card: Card) -> dict[str, Vote]:
        """By pupil. A change in what the card does starts them again."""
        ballot = self.workshop.get(f"votes/{card.id}", _Ballot)
        return ballot.by_pupil if ballot and ballot.rules == rules_of(card) else {}

    def tally(self, card: Card) -> Counter[Vote]:
        """Of those who are still in the class."""
        votes, pupils = self.votes(card), self.workshop.classroom.register.pupils
        return Counter(votes[pupil.id] for pupil in pupils if pupil.id in votes)

    def vote(self, pupil_id: str, card_id: str, vote: Vote) -> None:
        """For both of a pair."""
        with self._transaction():
            card = next((each.card for each in self.gallery() if each.id == card_id), None)
            if card is None:
                raise Refusal("That card is not in the gallery now.")
            party = self.workshop.classroom.party_of(pupil_id).ids
            require(card_id not in self.workshop.ids_of(party), "You cannot vote on your own card.")
            votes = self.votes(card) | dict.fromkeys(party, vote)
            if votes != self.votes(card):
                self.workshop.put(f"votes/{card_id}", _Ballot(rules_of(card), votes))
                self.workshop.library.store.touch(self.voter_topic(pupil_id))
                self.workshop.stir()

    def _shared(self) -> dict[str, float]:
        return (self.workshop.get("gallery", _Gallery) or _Gallery()).written

    def _keep_comments(self, pupil_id: str, by_card: dict[str, Comment]) -> None:
        if by_card != self.comments(pupil_id):
            self.workshop.put(f"comments/{pupil_id}", _Comments(by_card))
            self.workshop.stir()
