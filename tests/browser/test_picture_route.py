import io
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from PIL import Image

from tablegames_widgets.cards import pictures


def test_a_picture_is_served_without_a_login_to_whoever_knows_its_digest(server):
    drawing = io.BytesIO()
    Image.new("RGB", (9, 5)).save(drawing, "PNG")
    with urlopen(server.url(f"tablegames/pictures/{pictures.take(drawing.getvalue())}")) as reply:
        assert reply.headers["Content-Type"] == "image/webp"
        assert Image.open(reply).size == (9, 5)
    with pytest.raises(HTTPError, match="404") as missing:
        urlopen(server.url(f"tablegames/pictures/{'0' * 64}"))
    missing.value.close()
