"""After the game: the Judge, the punishment, the signing and the draw (D15-D17)."""

from random import Random

from msgspec.structs import replace

from tablegames.engine import Move, Refusal, SeatId, require

from .cards import DubiousCard
from .moves import Lots, NameJudge, Punish, Take
from .pieces import ask, find, opponents, say, without
from .state import Ceremony, Duel, Holding, Signature, Step, Transfer, Victory

_WINS: dict[Victory, str] = {
    "points": "wins",
    "last_player": "wins as the last player left",
    "stalemate": "wins on points as time runs out",
}
_SIGNED = "Everybody signs the trophy"


def begin(duel: Duel, winner: SeatId, won_by: Victory) -> Duel:
    duel = replace(duel, ceremony=Ceremony(winner, won_by), chain=(), triggered=())
    duel = say(duel, winner, _WINS[won_by])
    return ask(duel, Step.JUDGE) if losers(duel) else ask(say(duel, "", _SIGNED), Step.OVER)


def apply(duel: Duel, move: Move) -> Duel:
    match move:
        case NameJudge(judge):
            return _name_judge(duel, judge)
        case Punish(card):
            return _punish(duel, card)
        case Lots(cards):
            return _lay_out(duel, cards)
    assert isinstance(move, Take)
    return _take(duel, move.card)


def so_far(duel: Duel) -> Ceremony:
    if duel.ceremony is None:
        raise Refusal("Nobody has won yet.")
    return duel.ceremony


def losers(duel: Duel) -> tuple[SeatId, ...]:
    """Those who could be Judge, which nobody who was thrown out can (D14)."""
    return opponents(duel, so_far(duel).winner)


def _name_judge(duel: Duel, judge: SeatId) -> Duel:
    require(judge in losers(duel), "The Judge must be one of the losers.", "D15")
    duel = replace(duel, ceremony=replace(so_far(duel), judge=judge))
    return ask(say(duel, judge, "is the Judge"), Step.PUNISH, judge)


def holding(duel: Duel, seat: SeatId, card: DubiousCard) -> Holding:
    return Holding(card, seat, duel.setup.entrant(seat).owner)


def in_decks(duel: Duel) -> dict[str, Holding]:
    return {
        card.id: holding(duel, seat, card)
        for seat, player in duel.players.items()
        for card in player.deck
    }


def punishable(duel: Duel) -> list[Holding]:
    return [held for held in in_decks(duel).values() if held.seat != so_far(duel).judge]


def is_starred(duel: Duel, seat: SeatId, card: DubiousCard) -> bool:
    return any(each.starred and each.card.id == card.id for each in duel.setup.entrant(seat).cards)


def _punish(duel: Duel, card_id: str) -> Duel:
    ceremony = so_far(duel)
    if not card_id:
        duel = say(duel, ceremony.judge, "punishes nothing")
    elif held := next((each for each in punishable(duel) if each.card.id == card_id), None):
        ripped = is_starred(duel, held.seat, held.card)
        duel = replace(duel, ceremony=replace(ceremony, punished=card_id, ripped=ripped))
        verb = "rips up" if ripped else "fills the star of"
        duel = say(duel, ceremony.judge, f"{verb} “{held.card.title}”")
    else:
        raise Refusal("The Judge can punish only a card in another player's deck.", "D15")
    return ask(say(duel, "", _SIGNED), Step.LOTS)


def _piles(duel: Duel) -> tuple[tuple[DubiousCard, ...], tuple[DubiousCard, ...]]:
    """The Judge's cards and the Winner's, less any that was just ripped."""
    ceremony = so_far(duel)
    ripped = ceremony.punished if ceremony.ripped else ""
    return duel.players[ceremony.judge].deck, without(duel.players[ceremony.winner].deck, ripped)


def draw_lots(duel: Duel, rng: Random) -> Lots:
    judges, winners = _piles(duel)
    return Lots(tuple(card.id for card in (rng.choice(judges), *rng.sample(winners, 2))))


def _lay_out(duel: Duel, ids: tuple[str, ...]) -> Duel:
    judges, winners = ([card for card in pile if card.id in ids] for pile in _piles(duel))
    require(
        (len(ids), len(judges), len(winners)) == (3, 1, 2),
        "The draw is one of the Judge's cards and two of the Winner's.",
        "D17",
    )
    ceremony = replace(so_far(duel), lots=(*judges, *winners))
    return ask(replace(duel, ceremony=ceremony), Step.PICK, ceremony.judge)


def _take(duel: Duel, card_id: str) -> Duel:
    ceremony = so_far(duel)
    card = find(ceremony.lots, card_id)
    if card is None:
        raise Refusal("Take one of the three cards that are laid out.", "D17")
    duel = replace(duel, ceremony=replace(ceremony, taken=card_id))
    duel = say(duel, ceremony.judge, f"takes “{card.title}”")
    return ask(say(duel, ceremony.winner, "takes the other two and the trophy"), Step.OVER)


def transfers(duel: Duel) -> tuple[Transfer, ...]:
    """The cards of the draw that change hands (D17)."""
    ceremony, held = so_far(duel), in_decks(duel)
    moved = []
    for card in ceremony.lots:
        was = held[card.id]
        now = holding(duel, ceremony.judge if card.id == ceremony.taken else ceremony.winner, card)
        if now.seat != was.seat:
            moved.append(Transfer(card, was.seat, was.owner, now.seat, now.owner))
    return tuple(moved)


def signatures(duel: Duel) -> tuple[Signature, ...]:
    """D16."""
    return tuple(
        Signature(seat, duel.setup.entrant(seat).owner, player.symbol)
        for seat, player in duel.players.items()
    )
