"""A gallery of 2,000 cards opens within twice the time of one with 200."""

import os
import sys
import tempfile
from collections.abc import Callable
from itertools import cycle, islice

from msgspec.structs import replace

from tablegames.dubious.blocks import KIND
from tablegames_widgets import site
from tablegames_widgets.cards.exhibits import Search
from tablegames_widgets.cards.gallery_screen import GalleryScreen
from tablegames_widgets.web.visit import Visit

from .timing import side_by_side

SIZES = (200, 2000)
OWNERS = 28
ALLOWED = 2.0


def fill(folder: str, size: int) -> None:
    os.environ[site.DATA_DIR] = folder
    library = site.library()
    with library.store.transaction():
        owners = [library.add_owner(f"Pupil {number}") for number in range(OWNERS)]
        for number, card in enumerate(islice(cycle(KIND.ready_made()), size)):
            numbered = replace(card, title=f"{card.title} {number}")
            library.add(KIND.name, numbered, maker=owners[number % OWNERS].id)


def opening(folder: str, search: Search) -> Callable[[], None]:
    def draw() -> None:
        os.environ[site.DATA_DIR] = folder
        Visit(GalleryScreen(search), lambda html: None).redraw()

    return draw


def ratio(what: str, folders: tuple[str, str], search: Search) -> float:
    few, many = side_by_side(*(opening(folder, search) for folder in folders), rounds=31)
    print(f"{what}: {few * 1000:.1f} ms and {many * 1000:.1f} ms, ratio {many / few:.2f}")
    return many / few


def main() -> int:
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        for folder, size in zip((small, large), SIZES, strict=True):
            fill(folder, size)
        print(f"Galleries of {SIZES[0]:,} and {SIZES[1]:,} cards")
        opened = ratio("Opening", (small, large), Search())
        ratio("Searching", (small, large), Search(words="1"))
    return int(opened > ALLOWED)


if __name__ == "__main__":
    sys.exit(main())
