"""A lab as one step of a lesson."""

from .lab import Lab as Lab
