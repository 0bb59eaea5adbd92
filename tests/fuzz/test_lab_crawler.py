"""Every control of every lab is pressed, once and twice, as a pupil who has the whole of it."""

import re
from collections import deque
from dataclasses import replace

import msgspec
import pytest

from tablegames_widgets import site
from tablegames_widgets.labs import Bench, Brief, Logbook
from tablegames_widgets.registry import FIRST_PLAYTEST, OWN_LABS
from tablegames_widgets.web.visit import Visit
from tests.fuzz.controls import Page
from tests.fuzz.crawler import PROGRAMMERS_WORDS, WORDS

PATIENCE_SECONDS = 120
_FEW_GAMES = Brief(msgspec.structs.replace(FIRST_PLAYTEST.briefs()[0].start, games=2))
LABS = OWN_LABS | {"playtest": replace(FIRST_PLAYTEST, briefs=lambda: [_FEW_GAMES])}
"""Every game's playtest lab has the same controls, so one stands for all."""


class Pupil:
    """A lab opened afresh, after some presses."""

    def __init__(self, lab, path=(), free=None):
        brief = lab.briefs()[0]
        brief = type(brief)(brief.start, brief.title, brief.question, free)
        self.bench = Bench(lab, brief, Logbook.in_memory(), hands_in=True)
        self.shown = []
        self.visit = Visit(lab.screen(self.bench), self.shown.append)
        self.wait()
        for press in path:
            self.press(*press)

    def wait(self):
        """For a first picture. The rest would only be more of the same."""
        self.bench.first_picture(PATIENCE_SECONDS)
        self.visit.redraw()

    def press(self, action, fields):
        reply = self.visit.receive({"id": 1, "action": action, "fields": fields})
        self.wait()
        return reply.get("refusal")


def as_drawn(each):
    return each.value


def least(each):
    if each.choices:
        return next((choice for choice in each.choices if choice != each.value), each.value)
    return each.attributes.get("min", each.value or (None if each.kind == "file" else WORDS))


def too_much(each):
    if each.kind in ("number", "range"):
        return "9" * 12
    return "w" * int(each.attributes.get("maxlength", 2000)) if "text" in each.kind else each.value


def presses(lab, free=None):
    """Each kind of press, with the presses that lead to it. It finds what each one brings up."""
    tried, paths = set(), deque([()])
    while paths:
        path = paths.popleft()
        for control in Page(Pupil(lab, path, free).shown[-1]).controls:
            names = (re.sub(r"\d", "", each.name) for each in control.inputs)
            # A lone field chooses a tab or the like, so each of its values counts.
            own = str(control.own) if len(control.own) == 1 else tuple(control.own)
            kind = (control.action, re.sub(r"\d+", "", str(own)), *names)
            if kind in tried:
                continue
            tried.add(kind)
            for typed in (too_much, as_drawn, least) if control.inputs else (as_drawn,):
                press = (control.action, control.fields(typed))
                yield path, press
            paths.append((*path, press))


@pytest.mark.slow
@pytest.mark.parametrize("lab", LABS.values(), ids=LABS)
def test_every_control_works_or_is_refused_plainly_and_changes_nothing(lab):
    faults, actions = [], set()
    for path, press in presses(lab):
        pupil = Pupil(lab, path)
        for _ in range(2):
            before = pupil.bench.settings
            refusal = pupil.press(*press)
            failure = pupil.bench.look().now.failure
            if PROGRAMMERS_WORDS.search(f"{refusal or ''} {failure}"):
                faults.append((path, press, refusal, failure))
            if refusal and pupil.bench.settings != before:
                faults.append((path, press, "was refused, but changed the settings"))
            if "Nothing to show here" in pupil.shown[-1]:
                faults.append((path, press, "leads to no page"))
            actions |= set() if refusal else {press[0]}
        assert lab.read(lab.write(pupil.bench.settings)) == pupil.bench.settings
        if summary := pupil.bench.look().now.summary:
            assert lab.picture(pupil.bench.settings, summary)
    assert not faults, "\n".join(f"{fault!s:.600}" for fault in faults)
    assert {"hand_in", "go_back", "pin"} <= actions
    assert site.store().keys("setting") == [], "A pupil changed something of the teacher's."
