"""What every step has, and what its kind supplies."""

import re
from collections.abc import Callable, Iterator, Sequence, Set
from typing import TYPE_CHECKING, Annotated, ClassVar, Self

from markupsafe import Markup

from tablegames.engine import Refusal, Value

from ...web import Screen
from . import pictures
from .fields import Line, Paragraphs, field
from .prose import prose
from .verdicts import NOTED, Verdict

if TYPE_CHECKING:
    from ..taught import ClassView, Slot, Taught

Problem = tuple[tuple[str | int, ...], str]
"""The path of a field, and what is wrong with it, to follow a colon."""

ID = re.compile(r"[a-z0-9][a-z0-9-]{0,39}")


class Step(Value, kw_only=True, tag_field="kind", omit_defaults=True):
    label: ClassVar[str]
    blurb: ClassVar[str]
    wide: ClassVar[bool] = False
    """Whether its screen wants the whole width of a device."""
    picture_spoils: ClassVar[bool] = False
    """Whether its class picture shows what pupils are still to find out for themselves."""
    controls_show_class: ClassVar[bool] = True
    """Whether the teacher's controls, if it has any, take the place of its class picture."""
    takes_turns: ClassVar[bool] = False
    """Whether a pupil who is touching nothing may well be talking, or waiting for their go."""

    id: str
    """Answers are kept by it, so it outlasts every edit."""
    title: Annotated[Line, field("Title", "A question, if the step asks one.")]
    text: Annotated[Paragraphs, field("Text", "Keep it short. **Stars** make it bold.")] = ""
    picture: Annotated[str, field("Picture", input="picture")] = ""
    picture_words: Annotated[Line, field("What the picture shows", "For a screen reader.")] = ""
    reveals: Annotated[
        str, field("Reveals", "A prediction whose result is shown above this step.", "step")
    ] = ""
    notes: Annotated[Paragraphs, field("Your notes", "Pupils never see them.")] = ""
    minutes: Annotated[float, field("Minutes", ge=0, le=600)] = 1

    @classmethod
    def blank(cls, step_id: str) -> Self:
        """A new one with no mistake in it, for the teacher to write over."""
        return cls(id=step_id, title="A new step")

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def html(self) -> Markup:
        return prose(self.text)

    @property
    def drawing(self) -> Markup:
        return pictures.drawn(self.picture)

    @property
    def asks(self) -> bool:
        return True

    @property
    def is_prediction(self) -> bool:
        return False

    @property
    def out_of(self) -> int:
        return 0

    @property
    def marked_by_hand(self) -> bool:
        return False

    @property
    def hands(self) -> Sequence[str] | None:
        """The values that a show of hands counts. With none listed, it counts any."""
        return None

    def screen(self, slot: "Slot") -> Screen:
        """What a pupil has below its text. It holds no secret that the slot has not revealed."""
        raise NotImplementedError

    def read(self, typed: str) -> str:
        """The value that is kept for what was sent, or a refusal, which costs no try."""
        return typed

    def judge(self, value: str) -> Verdict:
        """At once. If that is `CHECKING`, the workers go on to `judge_slowly`."""
        return NOTED

    def judge_slowly(self, value: str) -> Verdict:
        return self.judge(value)

    def words(self, value: str) -> str:
        return value

    def carried(self, old: "Step", value: str) -> str | None:
        """What a value given before an edit now stands for. None leaves its try as it was."""
        return None

    def key(self) -> str:
        """The answer, for the teacher."""
        return ""

    def explanation(self) -> str:
        """Why that is the answer."""
        return ""

    @property
    def has_answer(self) -> bool:
        """Whether there is anything to reveal."""
        return bool(self.key() or self.explanation())

    def examples(self) -> tuple[Sequence[str], Sequence[str]]:
        """Answers that it takes, and likely ones that it does not."""
        return (), ()

    def secrets(self) -> Sequence[str]:
        """Words that a pupil must earn, or be shown."""
        return ()

    def class_picture(self, view: "ClassView") -> Markup:
        return Markup()

    def topics(self, taught: "Taught") -> Set[str]:
        """What its class picture follows, besides the answers."""
        return frozenset()

    def outcome(self, slot: "Slot") -> Markup:
        """Once revealed: the answer, beside this pupil's own."""
        return Markup()

    def on_paper(self, slot: "Slot | None") -> Markup:
        """A pupil's work or, on a worksheet, room for it."""
        return Markup()

    def for_teacher(self, taught: "Taught") -> Screen | None:
        return None

    def pause(self, taught: "Taught", paused: bool) -> None:
        """For whatever goes on outside its screens, when the lesson pauses or carries on."""

    def editor(self, save: Callable[["Step"], None]) -> Screen | None:
        """For the fields whose input is its own."""
        return None

    def mistakes(self) -> Iterator[Problem]:
        """Those that its annotations cannot catch."""
        return iter(())

    def common_mistakes(self) -> Iterator[Problem]:
        if not ID.fullmatch(self.id):
            yield ("id",), "use up to 40 small letters, digits and dashes, such as “first-try”"
        if not self.title.strip():
            yield ("title",), "some words are needed"
        try:
            pictures.check_picture(self.picture)
        except Refusal as refusal:
            yield ("picture",), str(refusal)
