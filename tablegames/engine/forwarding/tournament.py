from tablegames.simulation.tournament import *
from tablegames.simulation.tournament import __all__ as __all__
