"""How a value of the rules comes to be drawn in a notebook, though the rules can draw nothing."""

from importlib import import_module
from typing import Any


class Drawn:
    """It draws itself as a cell's last line."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        html: str = front_end().html_of(self)
        return html


def front_end() -> Any:
    """Found by name and only once a picture is wanted, as pandas finds its plotting backend."""
    return import_module("tablegames_widgets.notebook.drawing")
