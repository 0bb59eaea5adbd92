from tablegames.sheets import *
from tablegames.sheets import __all__ as __all__
