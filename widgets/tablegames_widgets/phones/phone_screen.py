"""One phone. What it may see and do follows from its device, and is checked at every step."""

from collections.abc import Mapping, Set

from tablegames.classroom import Classroom, Pupil
from tablegames.storage.table import Table

from .. import site
from ..activities import ACTIVITIES
from ..boards import Board
from ..web import Screen, render
from ..web.screen import Reply
from .join_screen import JoinScreen
from .partner_screen import PartnerScreen
from .seat_screen import PhoneSeat


class PhoneScreen(Screen):
    needs_token = False

    def __init__(self, device: str, address: str, code: str = "") -> None:
        self.device = device
        self._classrooms = site.classrooms()
        self.found: tuple[Classroom, Pupil] | None = None
        self._joining = JoinScreen(device, address)
        self._inner: Screen = self._joining
        self._place: tuple[str, ...] = ()
        self._topics: set[str] = set()
        self._seats_topics: frozenset[str] = frozenset()
        self._grounds: tuple[str, ...] = ()
        """The topics that decide its seat, but for its table's."""
        self._looked_up_at = -1
        self._joining.arrive_with(code)
        member = None if self._joining.code else self._classrooms.find(device)
        self._from_earlier = member is not None and not self._classrooms.is_latest(member[0])
        """Whether it may have come for another class. It is asked until it first does anything."""

    @property
    def topics(self) -> Set[str]:
        seated = isinstance(self._inner, PhoneSeat)
        return self._seats_topics if seated else self._topics | self._inner.topics

    @property
    def board(self) -> Board | None:
        return self._inner.board if isinstance(self._inner, PhoneSeat) else None

    def render(self) -> str:
        html = self._current().render()
        if self._from_earlier and self.found:
            return f"{render('phones/earlier.html', register=self.found[0].register)}{html}"
        return html

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        self._from_earlier = False
        match action:
            case "leave":
                self._classrooms.leave(self.device)
                self.found, self._joining.pairing = None, False
            case "pairing":
                self._joining.pairing = fields.get("on") is True
            case "switch" | "stay":
                self._joining.switching = action == "switch"
            case _:
                screen = self._current()
                reply = screen.act(action, fields)
                if isinstance(screen, PartnerScreen):
                    self._joining.pairing = False
                return reply
        self._looked_up_at = -1
        return None

    def _current(self) -> Screen:
        if not self._plays_on():
            revision, self._looked_up_at = self._classrooms.store.revision, -1
            self._look_up()
            self._looked_up_at = revision
            self._seats_topics = frozenset(self._topics | self._inner.topics)
        return self._inner

    def _plays_on(self) -> bool:
        """Whether it is at a game that goes on, and nothing else has changed that could move it."""
        seated, store = self._inner, self._classrooms.store
        return (
            isinstance(seated, PhoneSeat)
            and not store.has_changed(self._grounds, self._looked_up_at)
            and seated.table.is_current
            and not (seated.table.match.over or seated.table.conditions.next_table)
        )

    def _look_up(self) -> None:
        self._topics = {f"device/{self.device}"}
        joining = self._joining.code or self._joining.switching
        before, self.found = self.found, None if joining else self._classrooms.find(self.device)
        if self.found is None:
            if before and not joining:
                self._joining.put_out()
            self._inner, self._place = self._joining, ()
            return
        classroom, pupil = self.found
        self._joining.let_in()
        # Not the whole register, or each pupil who joined would redraw every phone.
        self._topics.add(classroom.settings_topic)
        activity = ACTIVITIES.get(classroom.register.activity)
        games = self._classrooms.tables.run_from(pupil.table)
        followed = [table.topic for table in games]
        self._topics.update(followed)
        self._grounds = (f"device/{self.device}", classroom.topic, *followed[:-1])
        seat = pupil.seat if games and _plays(pupil, games[-1]) else ""
        party = classroom.party_of(pupil.id)
        place = (pupil.id, party.key, classroom.register.activity, seat, *followed)
        if self._joining.pairing:
            self._inner, self._place = PartnerScreen(classroom, pupil.id), ()
        elif activity and classroom.register.paused_at is not None:
            self._inner, self._place = WaitingScreen(classroom, pupil.id), ()
        elif place != self._place:
            self._place = place
            if activity:
                self._inner = activity.for_pupil(classroom, pupil.id)
            elif seat:
                self._inner = PhoneSeat(classroom, pupil.id, games[-1])
            else:
                self._inner = WaitingScreen(classroom, pupil.id)


def _plays(pupil: Pupil, table: Table) -> bool:
    """One who came after the game ended is not shown its result as their own."""
    players = table.conditions.players
    return players is None or not table.match.over or pupil.id in players.get(pupil.seat, ())


class WaitingScreen(Screen):
    def __init__(self, classroom: Classroom, pupil_id: str) -> None:
        self.classroom = classroom
        self.pupil_id = pupil_id

    def render(self) -> str:
        return render(
            "phones/waiting.html",
            register=self.classroom.register,
            pupil=self.classroom.pupil(self.pupil_id),
            name=self.classroom.called(self.pupil_id),
        )
