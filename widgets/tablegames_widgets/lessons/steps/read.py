"""Something to read or to look at."""

from typing import TYPE_CHECKING

from ...web import Screen
from .step import Step

if TYPE_CHECKING:
    from ..taught import Slot


class Read(Step, tag="read"):
    label = "Read"
    blurb = "A few sentences, and perhaps a picture."

    @property
    def asks(self) -> bool:
        return False

    def screen(self, slot: "Slot") -> Screen:
        return _Nothing()


class _Nothing(Screen):
    def render(self) -> str:
        return ""
