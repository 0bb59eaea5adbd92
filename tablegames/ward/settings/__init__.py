"""Settings: the places where a case can happen, each with its own words and look."""

from .files import read_setting
from .setting import Setting
from .shipped import SHIPPED, USUAL, shipped

__all__ = ["SHIPPED", "USUAL", "Setting", "read_setting", "shipped"]
