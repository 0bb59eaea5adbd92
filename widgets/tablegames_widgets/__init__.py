"""Every front end of tablegames. The server imports this too, and needs no widget library."""

from tablegames.engine.lazy import listed_in_stub

__getattr__, __dir__ = listed_in_stub(__name__, __file__)
