from tablegames.simulation.trials import *
