"""What every lab shares, on a pupil's device, on a Voila page and in a notebook."""

from tablegames.simulation.steps import a_short_while as a_short_while

from .bench import Bench as Bench
from .bench import Results as Results
from .kind import Brief as Brief
from .kind import Control as Control
from .kind import LabKind as LabKind
from .kind import Scale as Scale
from .logbook import Logbook as Logbook
from .records import Summary as Summary
from .records import Try as Try
from .screen import LabPage as LabPage
from .screen import LabScreen as LabScreen
from .shelves import group_topic as group_topic
from .spelling import Spelling as Spelling
from .workers import Run as Run
