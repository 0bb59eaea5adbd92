"""Choosing a setting, editing one, and writing one as a class."""
