"""The chronicle's words. Each function adds one line, and changes nothing else."""

from tablegames.engine import FACILITATOR, SeatId
from tablegames.mechanics.chronicle import say
from tablegames.mechanics.manual import Adjust

from .cards import Ability, DubiousCard
from .moves import COUNTERS
from .state import Duel, InPlay, Link, Victory, Zone

_WINS: dict[Victory, str] = {
    "points": "wins",
    "last_player": "wins as the last player left",
    "stalemate": "wins on points as time runs out",
}
_ZONES: dict[Zone, str] = {"hand": "hand", "field": "field", "discard": "discard pile"}


def title_of(link: Link) -> str:
    return f"“{link.card.title}”" if link.card else "a VP"


# A turn


def starts_turn(duel: Duel) -> Duel:
    return say(duel, duel.active, "starts a turn")


def plays(duel: Duel, placed: InPlay) -> Duel:
    if placed.host == placed.owner:
        return say(duel, placed.owner, f"plays “{placed.card.title}”")
    return say(duel, placed.owner, f"plays “{placed.card.title}” onto the field of", placed.host)


def uses(duel: Duel, placed: InPlay, ability: Ability) -> Duel:
    verb = "sacrifices" if ability.pay == "sacrifice" else "uses"
    return say(duel, placed.owner, f"{verb} “{placed.card.title}”")


def buys(duel: Duel, seat: SeatId) -> Duel:
    return say(duel, seat, "buys a VP")


def draws(duel: Duel, card: DubiousCard) -> Duel:
    return say(duel, duel.active, f"draws “{card.title}”")


def raises_cap(duel: Duel) -> Duel:
    return say(duel, duel.active, "raises the mana cap")


# Effects


def vp_change(duel: Duel, seat: SeatId, change: int) -> Duel:
    return say(duel, seat, f"{'gains' if change > 0 else 'loses'} {abs(change)} VP")


def no_vp_to_lose(duel: Duel, seat: SeatId) -> Duel:
    return say(duel, seat, "has no VP to lose")


def untaps_mana(duel: Duel, seat: SeatId, mana: int) -> Duel:
    return say(duel, seat, f"untaps {mana} mana")


def affects_card(duel: Duel, seat: SeatId, ability: Ability, card: DubiousCard) -> Duel:
    return say(duel, seat, f"{ability.effect}s “{card.title}”")


def cancels(duel: Duel, seat: SeatId, link: Link) -> Duel:
    return say(duel, seat, f"cancels the effect of {title_of(link)}")


def no_target(duel: Duel, link: Link) -> Duel:
    return say(duel, link.seat, f"has no target for {title_of(link)}")


def loop_stopped(duel: Duel) -> Duel:
    return say(duel, "", "An endless loop is stopped, and handed to the table")


# By hand


def adjusts(duel: Duel, seat: SeatId, move: Adjust) -> Duel:
    counter = COUNTERS[move.counter.lower()]
    return _by_hand(duel, seat, f"makes a change of {move.change:+} {counter} for", move.whose)


def turns_card(duel: Duel, seat: SeatId, card: DubiousCard, *, tapped: bool) -> Duel:
    return _by_hand(duel, seat, f"{'taps' if tapped else 'untaps'} “{card.title}”")


def moves_card(duel: Duel, seat: SeatId, card: DubiousCard, to: Zone, whose: SeatId) -> Duel:
    return _by_hand(duel, seat, f"moves “{card.title}” to the {_ZONES[to]} of", whose)


def carried_out(duel: Duel, link: Link) -> Duel:
    return say(duel, link.seat, f"has carried out {title_of(link)}")


def struck_out(duel: Duel, link: Link) -> Duel:
    return _by_hand(duel, FACILITATOR, f"strikes out the effect of {title_of(link)}")


def dealt_in(duel: Duel, seat: SeatId) -> Duel:
    return say(duel, seat, "is dealt a latecomer’s card")


def thrown_out(duel: Duel, seat: SeatId) -> Duel:
    return say(duel, seat, "is thrown out")


def _by_hand(duel: Duel, seat: SeatId, words: str, other: SeatId = "") -> Duel:
    if seat == FACILITATOR:
        return say(duel, "", f"The facilitator {words}", other)
    return say(duel, seat, f"by hand {words}", other)


# After the game


def wins(duel: Duel, winner: SeatId, won_by: Victory) -> Duel:
    return say(duel, winner, _WINS[won_by])


def is_judge(duel: Duel, judge: SeatId) -> Duel:
    return say(duel, judge, "is the Judge")


def declines(duel: Duel, judge: SeatId) -> Duel:
    return say(duel, judge, "punishes nothing")


def punishes(duel: Duel, judge: SeatId, card: DubiousCard, *, ripped: bool) -> Duel:
    return say(duel, judge, f"{'rips up' if ripped else 'fills the star of'} “{card.title}”")


def trophy_signed(duel: Duel) -> Duel:
    return say(duel, "", "Everybody signs the trophy")


def judge_takes(duel: Duel, judge: SeatId, card: DubiousCard) -> Duel:
    return say(duel, judge, f"takes “{card.title}”")


def winner_takes(duel: Duel, winner: SeatId) -> Duel:
    return say(duel, winner, "takes the rest and the trophy")
