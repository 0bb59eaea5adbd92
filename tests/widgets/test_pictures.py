import io
from random import Random

import pytest
from PIL import Image

from tablegames.engine import Refusal
from tablegames_widgets import site
from tablegames_widgets.cards import pictures

NOISE = Image.frombytes("RGBA", (640, 640), Random(1).randbytes(4 * 640 * 640))


def encoded(image, file_format="PNG", **options):
    out = io.BytesIO()
    image.save(out, file_format, **options)
    return out.getvalue()


def kept(data):
    return Image.open(io.BytesIO(site.library().picture(pictures.take(data))))


def test_a_photograph_is_turned_upright_made_small_and_loses_its_notes():
    photo = Image.new("RGB", (2000, 1000), "white")
    photo.paste("black", (0, 0, 1000, 1000))
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "A phone"  # Turn it clockwise, so that left becomes top.
    picture = kept(encoded(photo, "JPEG", exif=exif))
    assert picture.size == (320, 640)
    assert picture.getpixel((300, 20))[0] < 20 < 235 < picture.getpixel((20, 620))[0]
    assert not picture.getexif()


def test_a_drawing_stays_transparent_and_is_kept_once():
    drawing = encoded(Image.new("RGBA", (30, 20)))
    assert kept(drawing).getpixel((0, 0))[3] == 0
    assert pictures.take(drawing) == pictures.take(drawing)


def test_sixteen_bit_grey_stays_grey():
    assert 120 < kept(encoded(Image.new("I;16", (8, 8), 32768))).getpixel((0, 0))[0] < 136


def test_a_picture_that_will_not_compress_is_shrunk():
    assert kept(encoded(NOISE)).width < 640


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (bytes, "empty"),
        (lambda: b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a PNG, JPEG"),
        (lambda: encoded(NOISE)[:5000], "cut short"),
        (lambda: encoded(NOISE.convert("RGB"), "JPEG")[:5000], "cut short"),
        (lambda: bytes(pictures.MAX_BYTES + 1), "at most 20 MB"),
        (lambda: encoded(Image.new("1", (9000, 8000))), "64 million pixels"),
        (lambda: encoded(Image.new("1", (14000, 14000))), "64 million pixels"),
    ],
)
def test_a_wrong_huge_or_broken_picture_is_refused(make, reason):
    with pytest.raises(Refusal, match=reason):
        pictures.take(make())
    assert site.store().revision == 0
