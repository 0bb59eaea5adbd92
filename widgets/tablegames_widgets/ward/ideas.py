"""The prompts that one seat is offered."""

from dataclasses import replace
from functools import lru_cache
from random import Random
from zlib import crc32

from tablegames.ward.state import Step
from tablegames.ward.view import WardView

from ..boards import Scene

_TOPICS = {
    Step.SCORN: "put_downs",
    Step.TREATMENT: "treatments",
    Step.RELAPSE: "complications",
}


class Ideas:
    """Unused prompts. They hold still while others move, and change when the seat asks for more."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    @property
    def asked(self) -> int:
        """How often the seat has asked for more."""
        asked = self._scene.draft.get("ideas")
        return asked if isinstance(asked, int) else 0

    def __call__(self, topic: str, count: int) -> list[str]:
        scene = self._scene
        view: WardView = scene.view
        deck = _shuffled(topic, view.setting.ideas(topic))
        if not deck:
            return []
        cut = f"{topic}/{sorted(scene.names.values())}/{scene.seat}/{len(view.acts)}"
        first = (crc32(cut.encode()) + self.asked * count) % len(deck)
        written = view.written
        unused: list[str] = []
        used: list[str] = []
        for index in range(first - len(deck), first):  # From the cut, once round the deck.
            if len(unused) == count:
                break
            prompt = deck[index]
            (used if prompt in written else unused).append(prompt)
        return (unused + used)[:count]


def idea_for(scene: Scene, asked: int) -> list[str]:
    """One for what the seat is about to tell, if the setting has any."""
    view: WardView = scene.view
    match view.step:
        case Step.TAKE:
            topic = "issue.better" if view.setup.is_better(view.act.pool[0]) else "issue.worse"
        case Step.OUTCOME:
            topic = f"outcomes.{view.endings[-1].outcome}"
        case Step.ISSUES | Step.LATE_ISSUES:  # From one cut of the deck, so that no two are alike.
            place = view.setup.seats.index(scene.seat)
            scene, topic = replace(scene, seat=view.patient), "issues"
            asked = asked * len(view.setup.seats) + place
        case step:
            topic = _TOPICS[step]
    return Ideas(replace(scene, draft={"ideas": asked}))(topic, 1)


@lru_cache(maxsize=256)
def _shuffled(topic: str, prompts: tuple[str, ...]) -> list[str]:
    """Once for everybody, since every phone draws ideas at every move. Each seat cuts the deck."""
    return Random(topic).sample(prompts, len(prompts))
