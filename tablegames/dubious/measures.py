"""What a playtest counts."""

from tablegames.engine import SeatId
from tablegames.engine.measures import Measure

from .ceremony import losers, so_far
from .state import Duel


def scores(duel: Duel) -> dict[SeatId, float]:
    return {seat: -1 if player.out else player.vp for seat, player in duel.players.items()}


def _bought(duel: Duel) -> float:
    players = duel.players.values()
    gained = sum(player.gained for player in players)
    return sum(player.bought for player in players) / gained if gained else 0


def _cards_played(duel: Duel) -> float:
    played = {card_id for card_id, _ in duel.happened}
    return len(played) / sum(len(player.deck) for player in duel.players.values())


def _margin(duel: Duel) -> float:
    runner_up = max((duel.players[seat].vp for seat in losers(duel)), default=0)
    return duel.players[so_far(duel).winner].vp - runner_up


def _on_points(duel: Duel) -> bool:
    return so_far(duel).won_by == "points"


MEASURES: tuple[Measure[Duel], ...] = (
    Measure("rounds", "Rounds played", lambda duel: duel.round),
    Measure("vp_bought", "VP that are bought, not won with cards", _bought, share=True),
    Measure("cards_played", "Cards that get played", _cards_played, share=True),
    Measure("margin", "The winner's lead, in VP", _margin),
)

ENDINGS: tuple[Measure[Duel], ...] = (
    Measure("on_points", "Somebody reaches the VP to win", _on_points, share=True),
    Measure("stopped", "Time runs out first", lambda duel: not _on_points(duel), share=True),
)
