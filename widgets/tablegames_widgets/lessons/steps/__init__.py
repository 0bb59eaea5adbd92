"""The kinds of step. The pages around them know none by name."""

from typing import get_args

from .card import MakeCard
from .choose import Choose
from .game import Game
from .lab import Lab
from .number import Number
from .read import Read
from .step import Step as Step
from .write import Write

AnyStep = Read | Choose | Number | Write | Lab | Game | MakeCard

KINDS: dict[str, type[Step]] = {str(kind.__struct_config__.tag): kind for kind in get_args(AnyStep)}
