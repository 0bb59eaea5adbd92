from tablegames.storage.seats import *
