"""What each seat may see. Hands are secret, from the facilitator too, until the ceremony."""

from msgspec.structs import replace

from tablegames.engine import SeatId, Value
from tablegames.mechanics.chronicle import Line

from . import abilities
from .cards import DubiousCard
from .decks import collection
from .narration import title_of
from .options import Option, aimed, by_hand, options, spending
from .setup import DESIGNERS, DubiousSetup, Signed
from .state import Ceremony, Duel, InPlay, Link, Phase, Step

__all__ = ["DubiousView", "Option", "PlayerView", "Stacked", "view"]

_PROMPTS = {
    Step.DEAL: "The cards are being dealt.",
    Step.CHOOSE: "Pick a deck from your cards.",
    Step.MAIN: "Play cards, use abilities and buy VP, in any order.",
    Step.AIM: "Choose a target.",
    Step.RESPOND: "Respond, or pass and let it happen.",
    Step.WINDOW: "Use an ability now, or pass.",
    Step.MANUAL: "Do what the card says by hand, then carry on.",
    Step.LOOP: "These cards would go on for ever. Agree what happens, and set it by hand.",
    Step.DRAW: "Take a card back from your discard pile.",
    Step.JUDGE: "One of the losers will be the Judge.",
    Step.PUNISH: "Punish one card in another player's deck, or show mercy.",
    Step.LOTS: "The cards are being drawn.",
    Step.PICK: "Take one of these. The Winner has the rest.",
    Step.OVER: "The game and its ceremony are over.",
}


class PlayerView(Value):
    seat: SeatId
    symbol: str
    vp: int
    mana: int
    tokens: int
    hand_size: int
    discard: tuple[DubiousCard, ...]
    out: bool
    deck: tuple[Signed, ...] = ()
    """Shown from the ceremony on, with each star as it was before the punishment."""


class Stacked(Value):
    """A link of the chain. It reads as `words`, then the name of `player` if there is one."""

    link: Link
    words: str
    player: SeatId = ""


class DubiousView(Value):
    seat: SeatId
    step: Step
    asked: tuple[SeatId, ...]
    prompt: str
    """What those who are asked have to do, in a sentence."""
    round: int
    phase: Phase
    active: SeatId
    trophy: DubiousCard | None
    players: tuple[PlayerView, ...]
    field: tuple[InPlay, ...]
    """Every card in play. Each lies in front of its `host`."""
    stack: tuple[Stacked, ...]
    """The chain, newest first: the first resolves next. At `Step.MANUAL` it is the free text."""
    aiming: Link | None
    """At `Step.AIM`, the effect that needs a target."""
    latest: DubiousCard | None
    """The card that was last played, used or triggered."""
    chronicle: tuple[Line, ...]
    """The latest happenings, oldest first."""
    ceremony: Ceremony | None
    hand: tuple[DubiousCard, ...]
    collection: tuple[Signed, ...]
    """While this seat has yet to `ChooseDeck`, the cards that it chooses from."""
    options: tuple[Option, ...]
    """This seat's legal moves, apart from `ChooseDeck` and those in `by_hand` and `Adjust`.

    The audience gets those of whoever is asked, where they give no hand away.
    """
    by_hand: tuple[Option, ...]
    """Legal taps, untaps and card moves. For the facilitator, each is wrapped in `Settle`."""
    vp_price: int = DESIGNERS.vp_price
    prices: tuple[int, ...] = ()
    """In this seat's main phase, what a VP and each card in `hand` cost just now (D10)."""
    starred: frozenset[str] = frozenset()
    """The ids of this seat's own cards whose star is filled, and of such cards in the open."""
    guests: tuple[SeatId, ...] = ()
    """From the ceremony on, those who play without a collection, and so keep nothing."""
    house: DubiousSetup = DESIGNERS
    """This table's house rules, without anybody's cards."""


def view(duel: Duel, seat: SeatId) -> DubiousView:
    own, step = duel.players.get(seat), duel.step
    if own and step is Step.MAIN and seat in duel.asked:
        prices = abilities.prices(duel, seat, own.hand)
        offered = spending(duel, seat, prices)
    else:
        prices, offered = abilities.Prices(duel.setup.vp_price, ()), options(duel, seat)
    return DubiousView(
        seat=seat,
        step=step,
        asked=duel.asked,
        prompt=_PROMPTS.get(step) or _cap_prompt(duel.setup.cap_rise),
        round=duel.round,
        phase=duel.phase,
        active=duel.active,
        trophy=duel.trophy,
        players=_in_public(duel),
        field=duel.field,
        stack=tuple([_stacked(duel, link) for link in reversed(duel.chain)]) if duel.chain else (),
        aiming=duel.triggered[-1] if duel.triggered and step is Step.AIM else None,
        latest=duel.latest,
        chronicle=duel.chronicle,
        ceremony=duel.ceremony,
        hand=own.hand if own else (),
        collection=collection(duel, seat) if not duel.round and seat in duel.asked else (),
        options=offered,
        by_hand=by_hand(duel, seat),
        vp_price=prices.vp,
        prices=prices.cards,
        starred=duel.starred and _stars_seen(duel, seat),
        guests=duel.setup.guests if duel.ceremony else (),
        house=duel.house,
    )


def _cap_prompt(rise: int) -> str:
    if not rise:
        return "At this table the mana cap cannot be raised."
    tokens = "a tapped token" if rise == 1 else f"{rise} tapped tokens"
    return f"Raise the mana cap, and every player gains {tokens}. Or leave it."


def _stars_seen(duel: Duel, seat: SeatId) -> frozenset[str]:
    seen = [placed.card for placed in duel.field]
    for player in duel.players.values():
        seen += player.deck if duel.ceremony else player.discard
    own = (signed.card for signed in duel.setup.entrant(seat).cards)
    return duel.starred.intersection(card.id for card in (*seen, *own))


def _in_public(duel: Duel) -> tuple[PlayerView, ...]:
    players = [
        PlayerView(p.seat, p.symbol, p.vp, p.mana, p.tokens, len(p.hand), p.discard, p.out)
        for p in duel.players.values()
    ]
    if duel.ceremony:
        return tuple(replace(player, deck=_laid_open(duel, player.seat)) for player in players)
    return tuple(players)


def _laid_open(duel: Duel, seat: SeatId) -> tuple[Signed, ...]:
    return tuple(Signed(card, card.id in duel.starred) for card in duel.players[seat].deck)


def _stacked(duel: Duel, link: Link) -> Stacked:
    if link.ability is None:
        verb = "Buying" if link.kind == "buy" else "Playing"
        return Stacked(link, f"{verb} {title_of(link)}")
    if link.card and link.ability.effect == "free_text":
        return Stacked(link, f"{title_of(link)}: {link.card.text}")
    words, player = aimed(duel, link.ability, link.target)
    return Stacked(link, f"{title_of(link)}: {words}", player)
