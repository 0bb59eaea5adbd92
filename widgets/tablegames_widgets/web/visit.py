"""One open page: its screen, and the messages that pass between the two."""

import logging
import time
from collections import deque
from collections.abc import Callable, Set
from itertools import islice
from typing import Any
from weakref import WeakSet

import msgspec

from tablegames.engine import Refusal, Value
from tablegames.engine.values import FieldRefusal, read_value
from tablegames.sheets.doubts import hearing_doubts

from .. import site
from . import limits, pulses, wording
from .labels import as_labelled
from .screen import Answer, Download, Screen, Show
from .templates import render
from .transfers import Transfers

UNHURRIED_SECONDS = 1.0

log = logging.getLogger("tablegames")


class Message(Value):
    id: int
    action: str
    fields: dict[str, Any] = msgspec.field(default_factory=dict)


class Visit:
    """It knows nothing of widgets or sockets: `show` takes each new page to the browser."""

    def __init__(
        self,
        screen: Screen,
        show: Callable[[str], None],
        follower: "Follower | None" = None,
        most_upload_bytes: int = limits.MAX_UPLOAD_BYTES,
    ) -> None:
        self.screen = screen
        self.topics: Set[str] = frozenset()
        self.revision = 0
        """How far the store had got when this page was last drawn."""
        self._store = site.store()
        self._follower = follower
        self._screens_topics: Set[str] | None = None
        self._show = show
        self._html = ""
        self._transfers = Transfers(most_upload_bytes)

    def redraw(self) -> None:
        with self._store.glance():
            self.revision = self._store.revision
            if self._follower:
                self._follower.drawing(self)
            try:
                html = self.screen.render()
            except Refusal as refusal:
                html = render("web/gone.html", reason=str(refusal), home=self.screen.needs_token)
            html = str(html)
            if wording.is_on_in(self._store):
                html = wording.worded_html(html, wording.game_behind(self.screen))
            if html != self._html:
                self._html = html
                self._show(html)
            if self._follower:
                self._follow(self._follower, self.screen.topics)

    def _follow(self, follower: "Follower", topics: Set[str]) -> None:
        if topics is not self._screens_topics:
            follower.follow(self, {*topics, wording.TOPIC})
            self._screens_topics = frozenset(topics)  # Itself, if it cannot change.

    def end(self) -> None:
        if self._follower:
            with self._store.lock:
                self._follower.follow(self, frozenset())
            self._screens_topics = None

    def receive(self, data: object) -> dict[str, Any]:
        """Do what the page asks, redraw it, and return the reply."""
        reply: dict[str, Any] = {"id": None}
        message, html = None, self._html
        try:
            message = read_value(data, Message, "That message")
            reply["id"] = message.id
            if self._transfers.can_do(message.action):
                part = self._transfers.act(message.action, message.fields)
                reply["reply"] = msgspec.to_builtins(part)
            elif message.action != "ping":
                with hearing_doubts() as doubts:
                    reply["reply"] = self._act(message)
                if doubts:
                    reply["doubts"] = "\n".join(dict.fromkeys(doubts))
        except Refusal as refusal:
            game = wording.game_behind(self.screen) or wording.game_of(self._html)
            reply["refusal"] = wording.worded(str(refusal), game)
            if message and isinstance(refusal, FieldRefusal):
                reply |= as_labelled(refusal, html, message.action, message.fields)
        except Exception:
            log.exception("An action failed")
            reply["refusal"] = "Something went wrong in tablegames. Your game so far is safe."
        return reply

    def _act(self, message: Message) -> object:
        reply = None
        with self._store.glance():
            try:
                reply = self.screen.act(message.action, self._transfers.attached(message.fields))
                if isinstance(reply, Show):
                    self.screen, reply = reply.screen, None
            finally:
                if not isinstance(reply, Answer):
                    self.redraw()
        sent = self._transfers.offer(reply) if isinstance(reply, Download) else reply
        return msgspec.to_builtins(sent)


class Follower:
    """Redraws the visits whose topics have changed in the store, whichever process changed them.

    It also hears this process's pulses. `wake` is then called, on any thread, to bring the next
    `catch_up` forward.
    """

    def __init__(self, wake: Callable[[], None] = lambda: None) -> None:
        self._store = site.store()
        self._revision = self._store.revision
        # By topic, so that a move costs the same however many other tables there are.
        self._visits: dict[str, WeakSet[Visit]] = {}
        self._wake = wake
        self._pulses: deque[str] = deque(maxlen=10_000)
        self._put_off: dict[str, int] = {}
        self._next_unhurried = 0.0
        self._unpressing: dict[Visit, None] = {}
        pulses.listen(self)

    def hear(self, topic: str) -> None:
        # Followed or not, since a page that is being drawn may be about to follow it.
        self._pulses.append(topic)
        self._wake()

    def follows(self, topic: str) -> bool:
        return bool(self._visits.get(topic))

    def follow(self, visit: Visit, topics: Set[str]) -> None:
        if topics == visit.topics:
            return
        for topic in visit.topics - topics:
            self._visits[topic].discard(visit)
            if not self._visits[topic]:
                del self._visits[topic]
        for topic in topics - visit.topics:
            self._visits.setdefault(topic, WeakSet()).add(visit)
        visit.topics = topics
        if not topics:
            self._unpressing.pop(visit, None)

    def drawing(self, visit: Visit) -> None:
        """It is about to show all the news so far, so it gives up its place in the line."""
        self._line_up_pulsed()
        self._unpressing.pop(visit, None)

    def catch_up(self, most_unpressing: int | None = None) -> bool:
        """Returns whether any page is still behind.

        A page that has only a pulse or an unhurried topic to show is unpressing, and waits in line.
        """
        with self._store.glance():
            changes = self._store.changes_since(self._revision)
            if not (changes or self._pulses or self._put_off or self._unpressing):
                return False
            self._revision = max(changes.values(), default=self._revision)
            self._line_up_pulsed()
            self._line_up_unhurried(changes)
            pressing = self._behind(changes)
            line = (visit for visit in self._unpressing if visit not in pressing)
            for visit in (*pressing, *islice(line, most_unpressing)):
                try:
                    visit.redraw()
                except Exception:
                    log.exception("A page could not be redrawn")
            return bool(self._unpressing)

    def _line_up_pulsed(self) -> None:
        while self._pulses:
            self._unpressing |= dict.fromkeys(self._visits.get(self._pulses.popleft(), ()))

    def _line_up_unhurried(self, changes: dict[str, int]) -> None:
        """It takes their topics out of `changes`."""
        for topic in [topic for topic in changes if topic.startswith(pulses.UNHURRIED)]:
            self._put_off[topic] = changes.pop(topic)
        if self._put_off and time.monotonic() >= self._next_unhurried:
            self._unpressing |= dict.fromkeys(self._behind(self._put_off))
            self._put_off = {}
            self._next_unhurried = time.monotonic() + UNHURRIED_SECONDS

    def _behind(self, changes: dict[str, int]) -> set[Visit]:
        return {
            visit
            for topic, revision in changes.items()
            for visit in self._visits.get(topic, ())
            if visit.revision < revision
        }
