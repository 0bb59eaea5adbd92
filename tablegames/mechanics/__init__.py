"""Pieces of rules that several games share."""
