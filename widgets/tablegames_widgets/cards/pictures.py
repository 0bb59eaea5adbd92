"""Pictures for cards: checked, turned upright, made small, and kept in the library."""

import io

from PIL import Image, ImageOps, UnidentifiedImageError

from tablegames.cards.records import MAX_PICTURE_BYTES
from tablegames.engine import Refusal, require

from .. import site

__all__ = ["MAX_BYTES", "MAX_PIXELS", "take", "url"]

MAX_BYTES = 20_000_000
MAX_PIXELS = 64_000_000
SIDE = 640
"""Over 200 dots an inch across a printed card."""

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP")


def take(data: bytes, most_pixels: int = MAX_PIXELS) -> str:
    """Keep an uploaded or drawn picture, and return the id to put in a card's `picture`."""
    return site.library().put_picture(shrunk(data, MAX_PICTURE_BYTES, most_pixels))


def shrunk(data: bytes, most_bytes: int, most_pixels: int = MAX_PIXELS, side: int = SIDE) -> bytes:
    """As a WebP."""
    require(data, "This file is empty, so it is not a picture.")
    require(len(data) <= MAX_BYTES, f"A picture can be at most {MAX_BYTES // 10**6} MB.")
    return _encoded(_small(data, most_pixels, side), most_bytes)


def url(picture_id: str) -> str:
    """Where any page, a pupil's too, finds a picture."""
    return site.url(f"pictures/{picture_id}")


def _small(data: bytes, most_pixels: int, side: int) -> Image.Image:
    too_large = (
        f"A picture can have at most {most_pixels // 10**6} million pixels. Make it smaller."
    )
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            require(image.width * image.height <= most_pixels, too_large)
            image.draft("RGB", (side, side))
            upright = ImageOps.exif_transpose(image)
            if upright.mode == "I;16":  # Converting would clip it to white.
                upright = upright.point(lambda level: level / 256)
            small = upright.convert("RGBA")
    except Refusal:
        raise
    except UnidentifiedImageError:
        raise Refusal("This file is not a PNG, JPEG, GIF, WebP or BMP picture.") from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Refusal(too_large) from None
    except Exception as error:  # Each of Pillow's decoders fails in its own way.
        raise Refusal("This picture is cut short or damaged. Save it again.") from error
    small.thumbnail((side, side))
    small.info.clear()  # A photograph may say where it was taken.
    return small


def _encoded(image: Image.Image, most_bytes: int) -> bytes:
    while True:
        out = io.BytesIO()
        image.save(out, "WEBP", quality=75)
        if out.tell() <= most_bytes:
            return out.getvalue()
        image = image.reduce(2)
