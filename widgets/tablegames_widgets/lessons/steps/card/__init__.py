"""Making a card, as one step of a lesson."""

from .make_card import MakeCard as MakeCard
