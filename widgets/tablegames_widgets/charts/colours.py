"""The light theme's colours, for a picture that cannot see the page's variables."""

import re
from functools import cache

from ..web import assets

_VARIABLE = re.compile(r"var\(--([\w-]+)\)")


def in_light_colours(text: str) -> str:
    return _VARIABLE.sub(lambda variable: _light_colours()[variable[1]], text)


@cache
def _light_colours() -> dict[str, str]:
    """Each variable's first value is the light theme's."""
    found = re.findall(r"--([\w-]+): ((?:#|rgb\()[^;]+);", assets.stylesheet())
    values = dict(reversed(found))
    channels = dict(reversed(re.findall(r"--([\w-]+): ([\d ]+);", assets.stylesheet())))
    return {
        name: _VARIABLE.sub(lambda part: channels.get(part[1], ""), value)
        for name, value in values.items()
    }
