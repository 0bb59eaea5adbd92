"""The lines that a class has sent, and the setting that the approved ones make."""

import secrets
import time
from contextlib import suppress
from typing import Literal, TypeVar

from msgspec.structs import replace

from tablegames.classroom import Classroom
from tablegames.engine import Refusal, Value, require
from tablegames.storage.store import Unreadable
from tablegames.ward.settings import Setting
from tablegames.ward.settings.parts import TOPICS
from tablegames.ward.settings.pasting import as_list, check_length, same, unmarked

from ....web.pulses import UNHURRIED
from ..shelf import add_beside_others, kept_settings, revised, titled_apart

T = TypeVar("T")

NAME = "ward-setting"
ASKED = {name: topic for name, topic in TOPICS.items() if topic.ask}
MOST_WAITING, MOST_SENT = 3, 40
"""For each pupil, so that nobody can bury the others' lines."""

Verdict = Literal["waiting", "approved", "declined"]


class Offer(Value):
    id: str
    pupil: str
    topic: str
    words: str
    sent: float
    verdict: Verdict = "waiting"
    judged: float = 0


class Offers(Value, kw_only=True):
    version: Literal[1] = 1
    offers: tuple[Offer, ...] = ()


class Brief(Value, kw_only=True):
    version: Literal[1] = 1
    start: Setting = Setting("Our setting")
    """Its title, look and language, and the lists that stand where the class writes none."""
    start_name: str = ""
    asking: str = next(iter(ASKED))
    """With none, each pupil chooses a list."""
    kept_as: str = ""
    kept_at: float = 0


class Writing:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self._store = classroom.store
        self._root = f"{classroom.id}/{NAME}/"
        self.brief_topic = f"work/{self._root}brief"
        self.offers_topic = f"{UNHURRIED}{self._root}"

    def topic_of(self, pupil: str) -> str:
        return f"work/{self._root}from/{pupil}"

    @property
    def brief(self) -> Brief:
        return self._get("brief", Brief) or Brief()

    def change(self, **changes: object) -> None:
        with self._store.transaction():
            self._store.put("work", f"{self._root}brief", replace(self.brief, **changes))
            self.setting()  # It refuses a start that leaves no room for the class's lines.

    def offers_of(self, pupil: str) -> tuple[Offer, ...]:
        return (self._get(f"from/{pupil}", Offers) or Offers()).offers

    def offers(self) -> list[Offer]:
        """The oldest first."""
        pupils = (key.rpartition("/")[2] for key in self._store.keys("work", f"{self._root}from/"))
        every = (offer for pupil in pupils for offer in self.offers_of(pupil))
        return sorted((offer for offer in every if offer.topic in ASKED), key=lambda o: o.sent)

    def approved(self) -> list[Offer]:
        """In the order that they were."""
        return sorted((o for o in self.offers() if o.verdict == "approved"), key=lambda o: o.judged)

    def send(self, pupil: str, topic: str, words: str) -> None:
        words = _checked(topic, words)
        with self._store.transaction():
            sent = self.offers_of(pupil)
            if any(offer.topic == topic and same(offer.words, words) for offer in sent):
                raise Refusal("You have sent that one already.")
            require(len(sent) < MOST_SENT, f"You have sent all {MOST_SENT} of your lines.")
            require(
                sum(offer.verdict == "waiting" for offer in sent) < MOST_WAITING,
                f"Your teacher has {MOST_WAITING} of yours to read. Send this when one is done.",
            )
            new = Offer(secrets.token_hex(4), pupil, topic, words, time.time())
            self._put(pupil, (*sent, new))

    def judge(self, pupil: str, offer: str, verdict: Verdict, **corrected: str) -> None:
        """The teacher may correct its `words` and its `topic`."""
        with self._store.transaction():
            sent = {each.id: each for each in self.offers_of(pupil)}
            require(offer in sent, "That line has been cleared away.")
            judged = replace(sent[offer], verdict=verdict, judged=time.time(), **corrected)
            sent[offer] = replace(judged, words=_checked(judged.topic, judged.words))
            self._put(pupil, tuple(sent.values()))
            if verdict == "approved":
                self.setting()  # It refuses a line for which there is no room.

    def setting(self) -> Setting:
        start, approved = self.brief.start, self.approved()
        lists = {topic: as_list(o.words for o in approved if o.topic == topic) for topic in ASKED}
        return revised(start, prompts=start.prompts | {k: v for k, v in lists.items() if v})

    def keep(self) -> str:
        """Among the teacher's own, but never over one that she has edited. Returns its name."""
        settings = kept_settings()
        with self._store.transaction():
            require(self.approved(), "Approve some lines first.")
            brief, setting = self.brief, self.setting()
            name, kept = brief.kept_as, settings.find(brief.kept_as)
            if kept and kept.changed == brief.kept_at:
                settings.keep(name, titled_apart(setting, but_for=name))
            else:
                name = add_beside_others(setting)
            self.change(kept_as=name, kept_at=settings.all()[name].changed)
        return name

    def clear(self) -> None:
        with self._store.transaction():
            for key in self._store.keys("work", self._root):
                self._store.delete("work", key)
            self._store.touch(self.offers_topic)

    def _put(self, pupil: str, offers: tuple[Offer, ...]) -> None:
        self._store.put("work", f"{self._root}from/{pupil}", Offers(offers=offers))
        self._store.touch(self.offers_topic)

    def _get(self, name: str, shape: type[T]) -> T | None:
        with suppress(Unreadable):
            return self._store.get("work", self._root + name, shape)
        return None


def _checked(topic: str, words: str) -> str:
    require(topic in ASKED, "There is no such list.")
    check_length(words := unmarked(words))
    require(words, "Write something first.")
    return words
