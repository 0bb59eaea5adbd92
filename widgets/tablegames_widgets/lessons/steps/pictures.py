"""A step's picture: one that we ship, by name, or a small one that lies in the lesson's file."""

import base64
import binascii
import io
import re
from functools import cache
from pathlib import Path

from markupsafe import Markup

from tablegames.engine import Refusal, require
from tablegames.sheets.text_files import quoted

FOLDER = Path(__file__).parents[1] / "pictures"
MAX_BYTES = 60_000
"""It travels with the step's page, each time that is drawn."""
MAX_PIXELS = 4_000_000

_EMBEDDED = re.compile(r"data:image/(png|jpeg|gif|webp);base64,([A-Za-z0-9+/=]*)")


@cache
def shipped_pictures() -> dict[str, Markup]:
    paths = sorted(FOLDER.glob("*.svg"))
    return {path.stem: Markup(path.read_text(encoding="utf-8")) for path in paths}


def drawn(picture: str) -> Markup:
    """Nothing, if it is neither. A restored class's lesson has not been through `check_picture`."""
    if _EMBEDDED.fullmatch(picture):
        return Markup('<img src="{}" alt="">').format(picture)
    return shipped_pictures().get(picture, Markup())


def embedded(upload: bytes) -> str:
    """What a step's `picture` holds for a teacher's file, made small enough."""
    from ...cards.pictures import shrunk

    return f"data:image/webp;base64,{base64.b64encode(shrunk(upload, MAX_BYTES)).decode()}"


def check_picture(picture: str) -> None:
    if not picture.startswith("data:"):
        require(
            not picture or picture in shipped_pictures(),
            f"there is no picture called {quoted(picture)}, and a lesson fetches none from outside",
        )
        return
    from PIL import Image

    found = _EMBEDDED.fullmatch(picture)
    if found is None:
        raise Refusal("a picture of your own must be a PNG, JPEG, GIF or WebP, in base64")
    try:
        data = binascii.a2b_base64(found[2], strict_mode=True)
        with Image.open(io.BytesIO(data), formats=[found[1].upper()]) as image:
            pixels = image.width * image.height
    except Exception:  # Each of Pillow's decoders fails in its own way.
        raise Refusal("this picture is cut short or damaged") from None
    require(
        len(data) <= MAX_BYTES and pixels <= MAX_PIXELS,
        f"a picture can be at most {MAX_BYTES // 1000} kB and {MAX_PIXELS // 10**6} million "
        "pixels. Add it in the editor, which makes it small enough",
    )
