from tablegames.simulation.shares import *
