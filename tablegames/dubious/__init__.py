"""Dubious: The Card Making Game."""
