"""The course of a game: its auctions, turns, rounds and end (C4 to C7)."""

from msgspec.structs import replace

from tablegames.engine import Refusal, SeatId, require
from tablegames.mechanics import auction
from tablegames.mechanics.auction import Auction
from tablegames.mechanics.manual import Adjust

from . import challenge, dungeon, sharing
from .cards import Location
from .moves import COUNTERS
from .state import (
    FIRST_GOLD,
    HEALTH,
    REST,
    WRITES_EACH,
    Attempt,
    Crawl,
    Result,
    Square,
    Step,
    Tile,
)

RIGHT_TO_PLACE = "place"


def sell_heroes(crawl: Crawl) -> Crawl:
    return bidding(crawl.asking(Step.HEROES), sharing.hero_auction(crawl))


def _sell_locations(crawl: Crawl, lots: list[str], share: int) -> Crawl:
    return bidding(crawl.asking(Step.LOCATIONS), sharing.location_auction(crawl, lots, share))


def bidding(crawl: Crawl, after: Auction) -> Crawl:
    """Hand over whatever has just been sold, and move on if that was the last lot."""
    for sale in after.sales[len(crawl.auction.sales) if crawl.auction else 0 :]:
        crawl = sharing.hand_over(crawl, sale)
    if not after.over:
        return replace(crawl, auction=after)
    crawl = replace(crawl, auction=None)
    if crawl.step is Step.HEROES:
        return _sell_locations(crawl, list(crawl.locations), crawl.setup.locations_each)
    if crawl.step is Step.BID:
        return _ask_to_place(crawl, after.sales[0].buyer)
    if not crawl.round:
        crawl = crawl.with_gold(crawl.setup.seats[0], FIRST_GOLD[len(crawl.players)])
    return _begin_round(crawl)


def _begin_round(crawl: Crawl) -> Crawl:
    return _begin_turn(replace(crawl, round=crawl.round + 1), crawl.standing[0])


def _begin_turn(crawl: Crawl, seat: SeatId) -> Crawl:
    """The opponents who hold a location bid for the right to place one (C4)."""
    crawl = replace(crawl, active=seat, turns=crawl.turns + 1)
    purses = {each: p.menace for each, p in crawl.players.items() if p.hand and each != seat}
    if not purses:
        return _ask_to_place(crawl, seat)
    sale = auction.start([RIGHT_TO_PLACE], purses, share=1, currency="menace")
    return bidding(crawl.asking(Step.BID), sale)


def _ask_to_place(crawl: Crawl, seat: SeatId) -> Crawl:
    hand = crawl.players[seat].hand
    if len(hand) == 1 and len(squares := sites(crawl)) == 1:
        return place(crawl, seat, hand[0].id, squares[0])
    return crawl.asking(Step.PLACE, seat)


def sites(crawl: Crawl) -> tuple[Square, ...]:
    return dungeon.sites(crawl.tiles, crawl.players[crawl.active].square)


def place(crawl: Crawl, seat: SeatId, card_id: str, square: Square) -> Crawl:
    hand = crawl.players[seat].hand
    card = next((card for card in hand if card.id == card_id), None)
    if card is None:
        raise Refusal("That location is not in your hand.", "C4")
    require(
        square in sites(crawl),
        "A location goes on an empty square that the hero could enter this turn or, "
        "if there is none, on one beside the map.",
        "C4",
    )
    crawl = crawl.with_player(seat, hand=tuple([each for each in hand if each is not card]))
    crawl = replace(crawl, tiles=(*crawl.tiles, Tile(square, card, seat)), attempt=None)
    return crawl.saying(seat, f"places “{card.title}”").asking(Step.WALK, crawl.active)


def rest(crawl: Crawl) -> Crawl:
    health = min(HEALTH, crawl.players[crawl.active].health + REST)
    crawl = crawl.with_player(crawl.active, health=health)
    return end_turn(crawl.afresh().saying(crawl.active, "rests"))


def walk(crawl: Crawl, square: Square) -> Crawl:
    """Up to three squares, and an uncleared location ends the walk (C5)."""
    seat, player = crawl.active, crawl.players[crawl.active]
    path = dungeon.walks(crawl.tiles, player.square).get(square)
    if path is None:
        reason = "A hero walks up to three squares of the map, and stops at an uncleared location."
        raise Refusal(reason, "C5")
    crawl, tile = crawl.with_player(seat, square=square), dungeon.tile_at(crawl.tiles, square)
    if tile is None or tile.cleared_by:
        return end_turn(crawl.afresh().saying(seat, "walks on"))
    assert player.hero is not None
    attempt = Attempt(seat, tile.card, square, path[-2], challenge.odds(player.hero, tile.card))
    return replace(crawl, attempt=attempt).asking(Step.ROLL)


def roll(crawl: Crawl, faces: tuple[int, ...]) -> Crawl:
    hero = crawl.players[crawl.active].hero
    assert crawl.attempt is not None
    assert hero is not None
    attempt = replace(crawl.attempt, faces=faces)
    crawl = challenge.resolve(crawl.afresh(), attempt)
    if attempt.card.text.strip() or hero.text.strip():
        return crawl.asking(Step.MANUAL, crawl.active)
    return end_turn(crawl)


def adjust(crawl: Crawl, move: Adjust) -> Crawl:
    """A manual move, for a card's free text (X4)."""
    require(move.whose in crawl.standing, "That player has no hero in the game.", "X4")
    require(move.counter in COUNTERS, "Only health, gold and menace can be changed by hand.", "X4")
    player = crawl.players[move.whose]
    value = getattr(player, move.counter) + move.change
    require(value >= 0, f"Nobody can have less than 0 {move.counter}.", "X4")
    require(move.counter != "health" or value <= HEALTH, f"Health stops at {HEALTH}.", "X4")
    players = {**crawl.players, move.whose: replace(player, **{move.counter: value})}
    words = f"has {move.counter} changed by hand: {move.change:+}"
    return replace(crawl, players=players).saying(move.whose, words)


def end_turn(crawl: Crawl) -> Crawl:
    """The dark takes its share, and a hero at 0 health is out (C6)."""
    seat, health = crawl.active, crawl.players[crawl.active].health
    if health and crawl.threat and not (crawl.attempt and crawl.attempt.cleared):
        crawl = crawl.with_player(seat, health=max(0, health - crawl.threat))
        crawl = crawl.saying(seat, f"loses {crawl.threat} health to the dark")
    before = crawl.standing
    for each in before:
        if not crawl.players[each].health:
            crawl = crawl.with_player(each, out=True).saying(each, "is out")
    standing = crawl.standing
    if len(standing) < 2 or not any(player.hand for player in crawl.players.values()):
        # Only free text can fell the last heroes together, and then they are all in the running.
        return _finish(crawl, standing or before)
    seats = crawl.setup.seats
    later = [each for each in seats[seats.index(seat) + 1 :] if each in standing]
    return _begin_turn(crawl, later[0]) if later else _end_round(crawl)


def _end_round(crawl: Crawl) -> Crawl:
    writers = [seat for seat, player in crawl.players.items() if player.written < WRITES_EACH]
    if crawl.setup.writing and writers:
        return crawl.asking(Step.WRITE, *writers)
    return _begin_round(crawl)


def write(crawl: Crawl, seat: SeatId, card: Location | None) -> Crawl:
    if card is not None:
        crawl = sharing.write(crawl, seat, card)
    if waiting := [each for each in crawl.asked if each != seat]:
        return crawl.asking(Step.WRITE, *waiting)
    fresh, crawl = crawl.fresh, replace(crawl, fresh=())
    if crawl.setup.sharing == "auction":
        return _sell_locations(crawl, [each.id for each in fresh], len(fresh))
    crawl = crawl.asking(Step.LOCATIONS)
    for each in fresh:
        crawl = sharing.hand_over(crawl, auction.Sale(each.id, crawl.writers[each.id], 0, {}))
    return _begin_round(crawl)


def _finish(crawl: Crawl, contenders: tuple[SeatId, ...]) -> Crawl:
    """Most gold wins, counting unspent menace, and then most health (C7)."""
    ranks = {seat: (crawl.players[seat].score, crawl.players[seat].health) for seat in contenders}
    result = Result(
        "last_standing" if len(crawl.standing) < 2 else "all_placed",
        tuple(seat for seat, rank in ranks.items() if rank == max(ranks.values())),
        {seat: player.score for seat, player in crawl.players.items()},
        crawl.round,
        crawl.turns,
    )
    return replace(crawl, result=result).asking(Step.OVER)
