"""Something for a whole class to do on its phones, other than sit at tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from tablegames.classroom import Classroom

from ..web.screen import Download, Screen


@dataclass(frozen=True)
class Activity:
    """Its data are documents of the kind `work`, with keys that start `<class id>/<name>/`.

    So they are archived, restored and deleted with their class.
    """

    name: str
    title: str
    blurb: str
    for_teacher: Callable[[Classroom], Screen]
    for_pupil: Callable[[Classroom, str], Screen]
    for_projector: Callable[[Classroom], Screen]
    downloads: Callable[[Classroom], list[Download]] = lambda classroom: []
    """What it adds to the download of everything."""
    fills_page: bool = False
    """Whether the teacher's screen needs the whole window, and has its own pause."""
    has_begun: Callable[[Classroom], bool] = lambda classroom: True
    """Whether the pupils have been given anything yet."""
    afterwards: str = ""
    """If it looks back on its game: the words of a button that opens the teacher's screen alone."""


@dataclass(frozen=True)
class NextGame(Screen):
    """A teacher's screen may `Show` this, to open the class's Game step with these options."""

    game: str
    options: Mapping[str, object]
