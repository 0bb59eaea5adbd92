from tablegames.storage.tables import *
