"""The strategy lab as pupils get it, which takes rows and never Python. `lab/` adds that."""

from .kind import STRATEGY_LAB as STRATEGY_LAB
