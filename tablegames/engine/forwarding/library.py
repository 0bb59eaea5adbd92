from tablegames.cards import *
from tablegames.cards import __all__ as __all__
