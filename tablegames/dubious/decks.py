"""Set-up: starter cards, the trophy, each player's deck and the handicap. D2, D3, D6 and D7."""

from random import Random

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require

from . import narration, turn
from .blocks import check
from .cards import DubiousCard
from .content import starters, trophies
from .moves import Deal
from .pieces import ask, clockwise, find, require_in_game, with_player, without
from .setup import DubiousSetup, Signed
from .state import Duel, Step


def collection(duel: Duel, seat: SeatId) -> tuple[Signed, ...]:
    """D2: only signed cards can be in a deck. Starter cards are signed too (D3).

    In a playtest game, a player's prototypes stand in for their signed cards.
    """
    return (*duel.setup.entrant(seat).cards, *map(Signed, duel.dealt[seat]))


def shortfall(duel: Duel, seat: SeatId) -> int:
    """D3: a player with too few signed cards for a deck is topped up."""
    return max(0, duel.setup.deck_size - len(duel.setup.entrant(seat).cards))


def top_up(duel: Duel, move: Deal, taken: set[str]) -> Duel:
    """D3: the starter cards that they are dealt are then theirs."""
    dealt = {}
    for seat in duel.players:
        ids = move.starters.get(seat, ())
        enough = f"Starter cards top a deck up to {duel.setup.deck_size}."
        require(len(ids) == shortfall(duel, seat), enough, "D3")
        dealt[seat] = tuple(_copy(starters(), card_id, taken) for card_id in ids)
    return replace(duel, dealt=dealt)


def check_entrants(setup: DubiousSetup) -> None:
    """D6: each player brings their own signed cards, and the trophy is a prototype."""
    listed = [entrant.seat for entrant in setup.entrants]
    require(
        len(set(listed) & set(setup.seats)) == len(listed),
        "Each collection must belong to a different seat at the table.",
    )
    cards = _brought(setup)
    require(
        not setup.trophy or not find(cards[:-1], setup.trophy.id),
        "The trophy must be a prototype, not somebody's signed card.",
        "D6",
    )
    require(len({card.id for card in cards}) == len(cards), "The same card is here twice.", "D6")
    for card in cards:
        check(card)


def check_race(setup: DubiousSetup) -> None:
    require(
        setup.starting_vp < setup.vp_to_win,
        f"With {setup.starting_vp} VP to start and {setup.vp_to_win} to win, "
        "the first player would win without playing.",
        "D9",
    )


def shuffle(duel: Duel, rng: Random) -> Deal:
    """D6: the first player is chosen at random, as are starters and any ready-made trophy."""
    pile = _pack_of_starters(rng)
    while len(pile) < sum(shortfall(duel, seat) for seat in duel.players):
        pile = _pack_of_starters(rng) + pile
    dealt = {seat: tuple(pile.pop() for _ in range(shortfall(duel, seat))) for seat in duel.players}
    trophy = "" if duel.trophy else rng.choice(trophies()).id
    return Deal(rng.choice(duel.setup.seats), dealt, trophy)


def deal(duel: Duel, move: Deal) -> Duel:
    """D6: the trophy is put up. A player with just enough cards has nothing to pick."""
    require(move.first in duel.players, "The first player must be at the table.", "D6")
    taken = {card.id for card in _brought(duel.setup)}
    duel = top_up(duel, move, taken)
    trophy = duel.trophy or _copy(trophies(), move.trophy, taken)
    duel = replace(duel, first=move.first, trophy=trophy)
    for seat in duel.players:
        if len(cards := collection(duel, seat)) == duel.setup.deck_size:
            duel = take_up(duel, seat, tuple(signed.card for signed in cards))
    return _begin_if_ready(duel)


def choose(duel: Duel, seat: SeatId, ids: tuple[str, ...]) -> Duel:
    """D6: each picks a whole deck of their own signed cards."""
    size = duel.setup.deck_size
    require(len(ids) == len(set(ids)) == size, f"Pick exactly {size} different cards.", "D6")
    deck = tuple(signed.card for signed in collection(duel, seat) if signed.card.id in ids)
    require(len(deck) == size, "A deck can hold only your own signed cards.", "D2")
    return _begin_if_ready(take_up(duel, seat, deck))


def take_up(duel: Duel, seat: SeatId, deck: tuple[DubiousCard, ...]) -> Duel:
    """D6: the whole deck starts in hand. There is no draw pile."""
    return with_player(duel, replace(duel.players[seat], deck=deck, hand=deck))


def deal_in(duel: Duel, seat: SeatId, card: DubiousCard) -> Duel:
    """D2: a latecomer's prototype joins the hand, in place of a starter if one is still there."""
    require(duel.setup.playtest_game, "Only a playtest game deals prototypes.", "D2")
    require_in_game(duel, seat)
    require(not has_card(duel, card.id), "The same card is here twice.", "D6")
    check(card)
    entrant, player = duel.setup.entrant(seat), duel.players[seat]
    others = (each for each in duel.setup.entrants if each.seat != seat)
    entrants = (*others, replace(entrant, cards=(Signed(card), *entrant.cards)))
    spare = next((each.id for each in reversed(player.hand) if each in duel.dealt[seat]), "")
    dealt = duel.dealt | {seat: without(duel.dealt[seat], spare)}
    duel = replace(duel, setup=replace(duel.setup, entrants=entrants), dealt=dealt)
    if player.deck:
        deck, hand = ((card, *without(cards, spare)) for cards in (player.deck, player.hand))
        duel = with_player(duel, replace(player, deck=deck, hand=hand))
    return narration.dealt_in(duel, seat)


def has_card(duel: Duel, card_id: str) -> bool:
    """Whether it is the trophy, or anybody's at this table."""
    cards = [signed.card for seat in duel.players for signed in collection(duel, seat)]
    return any(card and card.id == card_id for card in (*cards, duel.trophy))


def handicap(duel: Duel) -> Duel:
    """D7: on their first turns the first and second players have tokens tapped, or all of them."""
    handicaps = duel.setup.first_handicap, duel.setup.second_handicap
    for seat, tapped in zip(clockwise(duel, duel.first), handicaps, strict=False):
        player = duel.players[seat]
        mana = max(0, player.tokens - tapped)
        duel = with_player(duel, replace(player, mana=mana, handicap=tapped))
    return duel


def _begin_if_ready(duel: Duel) -> Duel:
    if choosing := [seat for seat, player in duel.players.items() if not player.deck]:
        return ask(duel, Step.CHOOSE, *choosing)
    return turn.play_on(turn.begin(replace(handicap(duel), round=1), duel.first))


def _pack_of_starters(rng: Random) -> list[str]:
    pack = [card.id for card in starters()]
    rng.shuffle(pack)
    return pack


def _brought(setup: DubiousSetup) -> list[DubiousCard]:
    cards = [signed.card for entrant in setup.entrants for signed in entrant.cards]
    return [*cards, setup.trophy] if setup.trophy else cards


def _copy(cards: tuple[DubiousCard, ...], card_id: str, taken: set[str]) -> DubiousCard:
    """A ready-made card, under an id that no other card in this game has."""
    card = find(cards, card_id)
    if card is None:
        raise Refusal(f"There is no ready-made card called “{card_id}”.")
    copies = 1
    while card.id in taken:
        copies += 1
        card = replace(card, id=f"{card_id}-{copies}")
    taken.add(card.id)
    return card
