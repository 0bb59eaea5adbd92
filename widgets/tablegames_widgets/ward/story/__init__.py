"""A case told afterwards, as a story or as a play, from the table's own words."""

from .telling import Form, Telling

__all__ = ["Form", "Telling"]
