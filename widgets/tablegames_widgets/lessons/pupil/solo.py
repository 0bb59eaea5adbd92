"""A lesson taken alone. Binder forgets its server, so the browser keeps a copy of the work."""

from collections.abc import Mapping, Set
from typing import Literal
from urllib.parse import urlencode

import msgspec

from tablegames.engine import Refusal, Value, require
from tablegames.storage.seats import MAX_NAME

from ...web import render
from ...web.screen import Answer, Reply
from ..plans import LessonPlan
from ..taught import ALONE
from .alone import AloneScreen
from .hand_in import SOLO_NAME, pupil_page

BEGUN = "begun"
"""Kept at the first action. From then on the server's work outranks the browser's copy."""
THE_LESSON_ITSELF = ("head", "copy")
"""These hold the answers, so they never go to the browser."""


class SoloCopy(Value, kw_only=True):
    version: Literal[1] = 1
    documents: dict[str, object]


class SoloScreen(AloneScreen):
    needs_token = False

    def __init__(self, plan: LessonPlan, name: str) -> None:
        super().__init__(plan, f"lesson/{name}")
        self.name = name

    @property
    def topics(self) -> Set[str]:
        return {*super().topics, self.keeping.topic(SOLO_NAME)}

    def render(self) -> str:
        inner, parting = self.inner, ""
        if inner.ending.is_shown:
            parting = render(
                "lessons/pupil/solo_parting.html",
                name=self.keeping.get(SOLO_NAME, str) or "",
                longest=MAX_NAME,
                page=pupil_page(self.taught, ALONE, for_pupil=True),
            )
        return render(
            "lessons/pupil/solo.html",
            lesson=inner.draw(render("lessons/pupil/solo_head.html", plan=self.plan), parting),
            name=self.name,
            address=urlencode({"name": self.name}),
            begun=self._begun,
            revision=self.keeping.store.revision,
        )

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        if action not in ("lesson_copy", "lesson_restore") and not self._begun:
            self.keeping.put(BEGUN, True)
        return super().act(action, fields)

    def do_lesson_name(self, name: str) -> None:
        require(len(name) <= MAX_NAME, f"A name can be at most {MAX_NAME} characters long.")
        self.keeping.put(SOLO_NAME, name)

    def do_lesson_again(self) -> None:
        with self.keeping.transaction():
            self.start_again()
            self.keeping.put(BEGUN, True)

    def do_lesson_copy(self) -> Answer:
        return Answer(msgspec.json.encode(SoloCopy(documents=_work(self.keeping.dump()))).decode())

    def do_lesson_restore(self, saved: str) -> None:
        try:
            with self.keeping.transaction():
                if self._begun:
                    return
                documents = msgspec.json.decode(saved, type=SoloCopy).documents
                self.start_again()
                self.keeping.load(_work(documents) | {BEGUN: True})
                # Whatever could not be drawn is refused now, while it can still be undone.
                pupil_page(self.taught, ALONE)
                self.render()
        except (msgspec.DecodeError, RecursionError, Refusal):
            self.keeping.put(BEGUN, True)
            raise Refusal(
                "The work that this browser kept cannot be read, so the lesson has started afresh."
            ) from None

    @property
    def _begun(self) -> bool:
        return bool(self.keeping.get(BEGUN, bool))


def _work(documents: Mapping[str, object]) -> dict[str, object]:
    return {name: each for name, each in documents.items() if name not in THE_LESSON_ITSELF}
