"""Presses what a table's panel and phones offer, once and twice, all through a game.

Each press is made on a new screen, in a transaction that is then rolled back, so that every
control is tried from the same point. What a press brings up, such as a hidden hand, is tried too.
"""

import re
from collections import defaultdict, deque
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from tablegames.engine import Note
from tablegames_widgets import site
from tablegames_widgets.pages.panel_screen import PanelScreen
from tablegames_widgets.phones.phone_screen import PhoneScreen
from tablegames_widgets.web.visit import Visit
from tests.fuzz.controls import Page
from tests.widgets.phones import Phone

PROGRAMMERS_WORDS = re.compile(
    r"cannot be used|is missing\.|no such thing|Something went wrong"
    r"|Expected|`|\b[a-z]+[._][a-z]+\b|\w\[|\bs\d+\b|\b(None|null|True|False|int|str)\b"
)
PANEL = "panel"
WORDS = "Ada: a red nose"
TRIES_AT_A_FORM = 16
TAPS_AT_A_DRAFT = 5
MOST_STEPS = 2000

read = lru_cache(maxsize=64)(Page)


@dataclass(frozen=True)
class Press:
    label: str
    action: str
    fields: dict


class Crawler:
    """One table. `tried` holds the kinds of control that need not be pressed again."""

    def __init__(self, table, tried, seed, *, deep=False):
        self.table, self.tried, self.deep, self.rng = table, tried, deep, Random(seed)
        self.faults, self._first_table = {}, table.id
        self.made, self.needed = set(), set()
        """The kinds of move that controls have made, and that some control ought to make."""
        code = site.classrooms().around(table).register.code
        self._answers = {"code": code, "address": "192.168.1.5:8866"}
        people = [seat for seat in table.seats if not seat.bot]
        phones = [Phone(code, seat.name) for seat in people]
        self._devices = {phone.pupil.seat: phone.device for phone in phones}

    def crawl(self):
        """A whole game, and the first step of the next, which may be to choose a deck."""
        self._play_out()
        self.table = site.tables().play_again(self.table)
        for viewer in self._viewers("the next game"):
            self._explore(viewer)

    def _play_out(self):
        """It stops at each new kind of step, or in a deep crawl at every step."""
        table, stops = self.table, set()
        for _ in range(MOST_STEPS):
            waiting, plays = table.match.waiting, []
            usual = self._usual_move()
            stop = (re.sub(r"\d+", "", waiting.step), type(usual and usual[1]))
            if self.deep or stop not in stops:
                stops.add(stop)
                plays = [path for viewer in self._viewers(stop) for path in self._explore(viewer)]
            if waiting.over:
                return
            # People make moves that no bot does, such as writing a card with a rule of its own.
            if plays and self.rng.random() < 0.5:
                self._open(*self.rng.choice(plays))
            else:
                table.play(*usual, table.at)
        raise AssertionError("The game never ended.")

    def _usual_move(self):
        match = self.table.match
        if match.waiting.chance:
            return "chance", match.roll()
        for seat in match.waiting.seats[:1]:
            move = match.bot_move(seat, "random")
            self.needed.add(move.__struct_config__.tag)
            return seat, move
        return None

    def _viewers(self, stop):
        """The panel, a phone that is awaited, and one that is not.

        Where an earlier option has stopped too, one that can move is enough.
        """
        awaited = self.table.match.waiting.seats
        seats = self.rng.sample(list(self._devices), len(self._devices))
        phones = {seat in awaited: seat for seat in seats}
        if self._is_first(stop) or self.deep:
            return [PANEL, *phones.values()]
        return [self.rng.choice((PANEL, phones.get(True, PANEL)))]

    def _explore(self, viewer):
        """Returns the ways in which this viewer made a move."""
        plays, pages = [], deque(self._starts(viewer))
        while pages:
            path, html = pages.popleft()
            controls = read(html).controls
            for control in self.rng.sample(controls, len(controls)):
                if not self._is_first(self._kind(viewer, path, control)):
                    continue
                outcome = self._try(viewer, path, control)
                # The next game has random ids, so no path through it can be taken twice.
                if outcome and control.action != "again":
                    pages.append(outcome)
                if outcome and control.action == "play" and _only_looks(path):
                    plays.append((viewer, outcome[0]))
        return plays

    def _starts(self, viewer):
        """The page as it is; handed to a player; and after the taps that a move may need first."""
        with _rolled_back():
            visit, shown = self._open(viewer, ())
            path = ()
            starts = [(path, shown[-1])]
            for action, times in (("choose", 1), ("draft", TAPS_AT_A_DRAFT)):
                shape, taps = _commonest(read(shown[-1]).controls, action)
                kind = (self._first_table, viewer == PANEL, shape)
                if taps and (action == "choose" or self.deep or self._is_first(kind)):
                    for tap in self.rng.choices(taps, k=min(times, len(taps))):
                        press = Press(tap.label, action, tap.fields())
                        path += () if _send(visit, press) else (press,)
                    starts.append((path, shown[-1]))
        return starts

    def _kind(self, viewer, path, control):
        """Moves are tried afresh with each option, and the rest once a game."""
        own = control.own
        handed_over = any(press.action == "choose" for press in path)
        kind = (viewer == PANEL, handed_over, control.action, own.get("type"), own.get("tap"))
        kind += (*sorted(own), *(re.sub(r"\d", "", each.name) for each in control.inputs[:1]))
        if self.deep or control.action in ("play", "dice", "roll"):
            kind += (self._first_table,)
        if self.deep and control.action == "play" and _only_looks(path):
            kind += (self.table.id, self.table.at, str(own))
        return kind

    def _is_first(self, kind):
        first = kind not in self.tried
        self.tried.add(kind)
        return first

    def _try(self, viewer, path, control):
        """A form is sent as drawn, overfilled, and filled in well. Returns the path and page."""
        ways = [_as_drawn]
        if any(each.kind != "hidden" for each in control.inputs):
            ways = [self._filled] * TRIES_AT_A_FORM
            form = (control.action, control.own.get("type"), *(e.name for e in control.inputs))
            if self._is_first(form):
                ways = [_overfilled, _as_drawn, *ways]
        for typed in ways:
            press = Press(control.label, control.action, control.fields(typed))
            refusal, html = self._press_twice(viewer, (*path, press), control.repeats)
            if not refusal and typed == ways[-1]:
                self.made.add(press.fields.get("type"))
                return (*path, press), html
        if control.repeats and control.action == "play":
            # A + stops at its limit, but one of its kind must be seen to work.
            self.needed.add(control.own["type"])
            self.tried.discard(self._kind(viewer, path, control))
        else:
            self._fault("is offered, but cannot be done", viewer, (*path, press), refusal)
        return None

    def _press_twice(self, viewer, path, repeats):
        """The second is the same message, as from a page that has not yet been redrawn."""
        with _rolled_back():
            visit, shown = self._open(viewer, path[:-1])
            first = _send(visit, path[-1])
            html, at = shown[-1], self.table.at
            second = None if first else _send(visit, path[-1])
            match = self.table.match
            if self.table.at != at and not repeats and not isinstance(match.log[-1].move, Note):
                self._fault("moves twice", viewer, path, "")
        if "Nothing to show here" in html:
            self._fault("leads to no page", viewer, path, "")
        for refusal in (first, second):
            if refusal and PROGRAMMERS_WORDS.search(refusal):
                self._fault("is refused in programmers' words", viewer, path, refusal)
        return first, html

    def _filled(self, each):
        limits = each.attributes
        if each.name in self._answers:
            return self._answers[each.name]
        # Some answers rule out others, as a card's feature does a rule of its own.
        if each.kind == "select" and self.rng.random() < 0.5:
            return each.value
        if each.choices:
            return self.rng.choice(each.choices)
        if each.kind in ("number", "range"):
            return self.rng.choice((limits.get("min", "1"), limits.get("max", "1")))
        if limits.get("inputmode") == "numeric":
            example = limits.get("placeholder", "1").removeprefix("For example: ")
            return example.partition(" to ")[0]
        return each.value or (None if each.kind == "file" else WORDS)

    def _open(self, viewer, path):
        shown = []
        panel = viewer == PANEL
        screen = PanelScreen(self.table) if panel else PhoneScreen(self._devices[viewer], "here")
        visit = Visit(screen, shown.append)
        if not path:
            visit.redraw()
        for press in path:
            _send(visit, press)
        return visit, shown

    def _fault(self, what, viewer, path, refusal):
        last = path[-1]
        where = "the panel" if viewer == PANEL else "a phone"
        labels = " > ".join(press.label or press.action for press in path)
        self.faults.setdefault(
            (what, last.action, last.fields.get("type"), re.sub(r"\d", "", refusal)),
            f"On {where} at “{self.table.match.waiting.step}”, “{labels}” {what}: {refusal}"
            f" It sent {last.fields!s:.300}",
        )


def _commonest(controls, action):
    """The controls of this action that there are most of, such as a hand's cards."""
    alike = defaultdict(list)
    for control in controls:
        if control.action == action:
            alike[tuple(control.own)].append(control)
    return max(alike.items(), key=lambda shaped: len(shaped[1]), default=((), []))


def _only_looks(path):
    return all(press.action in ("choose", "draft") for press in path)


def _as_drawn(each):
    return each.value


def _overfilled(each):
    """The worst that a browser lets somebody type."""
    if each.kind in ("text", "textarea"):
        return "w" * int(each.attributes.get("maxlength", 2000))
    return "-0.5" if each.kind == "number" else each.value


def _send(visit, press):
    return visit.receive({"id": 1, "action": press.action, "fields": press.fields}).get("refusal")


class _RollBackError(Exception):
    pass


@contextmanager
def _rolled_back():
    with suppress(_RollBackError), site.store().transaction():
        yield
        raise _RollBackError
