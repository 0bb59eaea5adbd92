from tablegames.storage.saves import *
