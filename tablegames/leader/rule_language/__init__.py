"""Interaction rules (L12): what one is, and how a set of them is read and written."""
