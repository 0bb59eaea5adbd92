"""Charts for any board, and the background work that keeps them up to date."""

from ..web.jobs import Runner, batches
from .figures import Chart, Part, axes, band, line, round_top

__all__ = ["Chart", "Part", "Runner", "axes", "band", "batches", "line", "round_top"]
