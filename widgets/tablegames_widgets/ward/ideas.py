"""The prompts that one seat is offered."""

from functools import lru_cache
from random import Random
from zlib import crc32

from tablegames.ward.content import MILDER_PROMPTS
from tablegames.ward.view import WardView

from ..boards import Scene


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
            is_used = prompt in written or MILDER_PROMPTS.get(prompt) in written
            (used if is_used else unused).append(prompt)
        return (unused + used)[:count]


@lru_cache(maxsize=256)
def _shuffled(topic: str, prompts: tuple[str, ...]) -> list[str]:
    """Once for everybody, since every phone draws ideas at every move. Each seat cuts the deck."""
    return Random(topic).sample(prompts, len(prompts))
