"""How a crawl came out (C7)."""

from tablegames.crawl import CrawlView

from ..boards import Outcome, Part, Scene
from ..web.templates import plural

ENDINGS = {
    "last_standing": "Last hero standing",
    "all_placed": "Richest hero in a finished dungeon",
}

QUESTIONS = {
    "auction": "Which card was the best bargain, and which was not worth its price?",
    "shuffle": "Did the deal decide it? What would you have bid for the winner's hero?",
}


def outcomes(scene: Scene) -> tuple[Outcome, ...]:
    view: CrawlView = scene.view
    end = view.result
    assert end is not None
    parts = tuple(
        Part(
            seat,
            "hero",
            "won" if seat in end.winners else "out" if player.out else "lost",
            f"{end.scores[seat]} gold, {player.health} health",
            player.hero.title if player.hero else "",
        )
        for seat, player in view.players.items()
    )
    cleared = sum(bool(tile.cleared_by) for tile in view.tiles)
    outcome = Outcome(
        ENDINGS[end.ending],
        "good" if end.ending == "all_placed" else "mixed",
        f"{cleared} of {plural(len(view.tiles), 'location')} cleared"
        f" in {plural(end.rounds, 'round')}",
        parts,
        question=QUESTIONS[view.sharing],
    )
    return (outcome,)
