"""Charts for any board, and the background work that keeps them up to date."""

from .figures import Chart, Part, axes, band, line, round_top
from .runner import Runner, batches

__all__ = ["Chart", "Part", "Runner", "axes", "band", "batches", "line", "round_top"]
