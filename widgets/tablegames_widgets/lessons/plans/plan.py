"""A lesson: what it is for, and its steps."""

import re
import secrets
from typing import Annotated

from tablegames.engine import Refusal, Value

from ...registry import BOARDS
from ..steps import AnyStep, Step
from ..steps.fields import Line, Sentences, field

MAX_STEPS = 100
NO_SUCH_STEP = "That step is no longer in the lesson."


def games() -> dict[str, str]:
    return {"": "None"} | {name: board.game.title for name, board in BOARDS.items()}


class LessonPlan(Value, kw_only=True, omit_defaults=True):
    title: Annotated[Line, field("Title")]
    subject: Annotated[Line, field("Subject")] = ""
    game: Annotated[str, field("Game", "Whose emblem it bears.", options=games)] = ""
    summary: Annotated[Sentences, field("Summary", "One sentence, for the list of lessons.")] = ""
    aims: Annotated[tuple[Sentences, ...], field("Aims", "One on each line.", max_length=20)] = ()
    notes: Annotated[
        str, field("Your notes", "Pupils never see them.", "text", max_length=20_000)
    ] = ""
    credit: Annotated[Sentences, field("Credit", "Shown at the lesson's end.")] = ""
    steps: tuple[AnyStep, ...]

    @property
    def minutes(self) -> int:
        return round(sum(step.minutes for step in self.steps))

    @property
    def ids(self) -> list[str]:
        return [step.id for step in self.steps]

    def index(self, step_id: str) -> int:
        if step_id not in self.ids:
            raise Refusal(NO_SUCH_STEP)
        return self.ids.index(step_id)

    def step(self, step_id: str) -> Step:
        return self.steps[self.index(step_id)]

    def new_id(self, stem: str) -> str:
        """Partly random, or a new step could come by the answers of one that was removed."""
        words = "-".join(re.findall("[a-z0-9]+", stem.lower()))[:30]
        return f"{words or 'step'}-{secrets.token_hex(3)}"
