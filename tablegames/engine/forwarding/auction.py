from tablegames.mechanics.auction import *
from tablegames.mechanics.auction import __all__ as __all__
