"""The balance lab as pupils get it. `balance/` adds what needs a kernel."""

from .kind import BALANCE_LAB as BALANCE_LAB
