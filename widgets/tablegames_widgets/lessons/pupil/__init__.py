"""A lesson as a pupil has it: on a class's device, alone, in the teacher's preview, or on paper."""

from .device import PupilScreen as PupilScreen
from .hand_in import pupil_page as pupil_page
from .hand_in import pupil_pages as pupil_pages
from .preview import PreviewScreen as PreviewScreen
from .solo import SoloScreen as SoloScreen
