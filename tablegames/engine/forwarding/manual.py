from tablegames.mechanics.manual import *
