"""Tweak and rerun: the lab on a finished game."""
