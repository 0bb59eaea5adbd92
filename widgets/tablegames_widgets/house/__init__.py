"""House rules on a page: a table's values, how they are marked, and the controls that set them."""

from .house import Change, House

__all__ = ["Change", "House"]
