"""An option whose choices a teacher makes for herself, such as Ward's setting."""

from collections.abc import Mapping, Set
from typing import TYPE_CHECKING

from markupsafe import Markup

from ..web.screen import Reply, Screen

if TYPE_CHECKING:
    from .board import Board


class Picker(Screen):
    """It holds no choice: that is the field `options.<option>` of the form in which it is drawn."""

    option: str

    def draw(self, chosen: object, live: bool = True) -> Markup:
        """If `live`, a choice sends the action `revise`."""
        raise NotImplementedError

    def for_lesson(self, chosen: object, held: object) -> object:
        """What a lesson should now hold, if anything. It must make sense on another server."""
        raise NotImplementedError


class Picking(Screen):
    """A teacher's screen that draws its board's `Picker`, and passes it its actions."""

    board: "Board"

    @property
    def topics(self) -> Set[str]:
        return {*super().topics, *(self.board.picker.topics if self.board.picker else ())}

    def act(self, action: str, fields: Mapping[str, object]) -> Reply:
        picker = self.board.picker
        if picker and picker.can_do(action):
            return picker.act(action, fields)
        return super().act(action, fields)
