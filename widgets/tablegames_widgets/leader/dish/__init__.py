"""The dish: an organ full of cells, which plays a film that Python made and knows no rule.

Pass this module to a template as `dish`. What it draws belongs inside a `game-leader` element.
"""

from .playing import lit_by as lit_by
from .playing import player as player
from .stills import still as still
