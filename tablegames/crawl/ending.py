"""When a crawl ends, and who wins: C7."""

from msgspec.structs import replace

from tablegames.engine import SeatId

from .state import OVER, Crawl, Result


def is_over(crawl: Crawl) -> bool:
    """C7: one player is left standing, or every location has been placed."""
    return len(crawl.standing) < 2 or not any(player.hand for player in crawl.players.values())


def finish(crawl: Crawl, contenders: tuple[SeatId, ...]) -> Crawl:
    """C7: most gold wins, counting unspent menace, and then most health."""
    rate = crawl.setup.menace_per_gold
    scores = {seat: player.score(rate) for seat, player in crawl.players.items()}
    ranks = {seat: (scores[seat], crawl.players[seat].health) for seat in contenders}
    result = Result(
        "last_standing" if len(crawl.standing) < 2 else "all_placed",
        tuple(seat for seat, rank in ranks.items() if rank == max(ranks.values())),
        scores,
        crawl.round,
        crawl.turns,
    )
    return replace(crawl, result=result).asking(OVER)
