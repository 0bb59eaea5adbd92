"""A lesson at the front of the room: on the projector, with devices or without."""

from .controls import ProjectorControls as ProjectorControls
from .presenting import present as present
from .projection import Projection as Projection
from .projector_screen import ProjectorScreen as ProjectorScreen
