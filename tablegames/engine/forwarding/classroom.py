from tablegames.classroom import *
from tablegames.classroom import __all__ as __all__
