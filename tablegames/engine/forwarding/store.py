from tablegames.storage.store import *
