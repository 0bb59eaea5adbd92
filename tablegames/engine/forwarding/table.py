from tablegames.storage.table import *
