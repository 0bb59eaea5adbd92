"""Cards that players make: their faces, the maker, the gallery and printing."""

from .face import card_face

__all__ = ["card_face"]
