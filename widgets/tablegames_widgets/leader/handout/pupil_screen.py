"""A pupil's copy of the handout: tweak it, run it, hand it in."""

import threading
from collections.abc import Set
from functools import cache

from msgspec.structs import replace

from tablegames.classroom import Classroom
from tablegames.engine import require
from tablegames.leader import Rules, warm_up

from ...web import render
from ...web.limits import Allowances
from ..rule_grid import RuleEditor
from .trial import Handout, Trial
from .work import Draft, Work

_TRIALS = Allowances(at_once=20, a_second=0.5)
"""For each pupil, so that one phone cannot keep the server busy."""


class PupilScreen(RuleEditor):
    def __init__(self, classroom: Classroom, pupil_id: str) -> None:
        self.work = Work(classroom)
        self.pupil_id = pupil_id
        _load_the_simulation()

    @property
    def topics(self) -> Set[str]:
        return {self.work.handout_topic}

    def render(self) -> str:
        pupil, handout = self.work.classroom.pupil(self.pupil_id), self.work.latest()
        if handout is None:
            return render("leader/handout/pupil.html", pupil=pupil, handout=None)
        draft = self.work.draft(handout, self.pupil_id)
        return render(
            "leader/handout/pupil.html",
            pupil=pupil,
            handout=handout,
            draft=draft,
            entry=self.work.entry(handout, self.pupil_id),
            grid=self.grid(),
        )

    @property
    def rules(self) -> Rules:
        return self._draft()[1].rules

    def set_chance(self, first: str, second: str, effect: str, colour: str, chance: str) -> None:
        handout, draft = self._draft()
        rules = draft.rules.with_chance(first, second, effect, colour, chance)
        self.work.keep_draft(handout, self.pupil_id, replace(draft, rules=rules))

    def do_start_again(self) -> None:
        handout = self.work.current()
        self.work.keep_draft(handout, self.pupil_id, Draft(handout.original.rules))

    def do_run(self) -> None:
        self._run(*self._draft())

    def do_hand_in(self) -> None:
        handout, draft = self._draft()
        require(draft.rules != handout.original.rules, "Change at least one chance first.")
        self.work.hand_in(handout, self.pupil_id, self._run(handout, draft))

    def _draft(self) -> tuple[Handout, Draft]:
        handout = self.work.current()
        return handout, self.work.draft(handout, self.pupil_id)

    def _run(self, handout: Handout, draft: Draft) -> Trial:
        if draft.last_run and draft.last_run.rules == draft.rules:
            return draft.last_run
        require(_TRIALS[self.pupil_id].take(), "That is a lot of runs. Wait a moment, and retry.")
        trial = handout.trial(draft.rules)
        self.work.keep_draft(handout, self.pupil_id, replace(draft, last_run=trial))
        return trial


@cache
def _load_the_simulation() -> None:
    """While the class reads the question, so that the first run holds nobody up."""
    threading.Thread(target=warm_up, daemon=True).start()
