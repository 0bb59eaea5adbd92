# All that `from tablegames_widgets import ...` offers. Each is loaded when it is first asked for.

from .classroom import run_class as run_class
from .leader.lab import Lab as Lab
from .pages import home as home
from .pages import panel as panel
from .pages import projector as projector
