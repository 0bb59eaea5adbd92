"""Reading the class's answers to one step: marks, comments, and what goes on the projector."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablegames.engine import Value

from ...web import Screen
from ..steps import Step
from ..taught import Taught
from ..taught.records import Comment, State
from .mark_book import roll


class Script(Value):
    """One pupil's answer, or a pair's if they sent it together and have the same mark."""

    pupils: tuple[str, ...]
    name: str
    words: str
    unsent: bool
    state: State
    tries: int
    score: int | None
    outdated_mark: int | None
    picked: bool
    comments: tuple[Comment, ...]


def scripts(taught: Taught, step: Step) -> list[Script]:
    """By name, and with the blank ones too, so that none moves as others come in."""
    together: dict[object, Script] = {}
    for by, script in _each_alone(taught, step):
        key = by, script.words, script.score
        if first := together.get(key):
            pupils, name = first.pupils + script.pupils, f"{first.name} & {script.name}"
            script = replace(first, pupils=pupils, name=name)
        together[key] = script
    return list(together.values())


def _each_alone(taught: Taught, step: Step) -> Iterator[tuple[tuple[str, ...], Script]]:
    picked = {pupil for pick in taught.shown(step.id).picks for pupil in (pick.pupil, *pick.by)}
    for pupil, name in roll(taught).items():
        slot = taught.slot((pupil,), step.id)
        answer = slot.answer
        comments = tuple(each for each in taught.progress(pupil).comments if each.step == step.id)
        script = Script(
            (pupil,),
            name,
            slot.words,
            slot.unsent,
            slot.state,
            answer.count,
            slot.score,
            slot.outdated_mark,
            pupil in picked,
            comments,
        )
        yield (answer.last.by if answer.last else (pupil,)), script


class Marking(Screen):
    taught: Taught

    def do_teach_mark(self, pupils: list[str], step: str, marks: int | None = None) -> None:
        with self.taught.keeping.transaction():
            for pupil in pupils:
                self.taught.mark(pupil, step, marks)

    def do_teach_comment(self, pupils: list[str], step: str, text: str = "") -> None:
        with self.taught.keeping.transaction():
            for pupil in pupils:
                self.taught.comment(pupil, text, step)

    def do_teach_take_back(self, pupils: list[str], step: str, text: str) -> None:
        with self.taught.keeping.transaction():
            for pupil in pupils:
                for comment in self.taught.progress(pupil).comments:
                    if (comment.step, comment.text) == (step, text):
                        self.taught.take_back(pupil, comment.at)
