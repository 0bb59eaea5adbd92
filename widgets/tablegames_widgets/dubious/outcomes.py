"""How a game came out: who won (D9), and what the Judge did (D15)."""

from typing import Literal

from tablegames.dubious.state import Ceremony
from tablegames.dubious.view import DubiousView, PlayerView

from ..boards import Outcome, Part, Scene
from .spoils import Spoils


def outcomes(scene: Scene) -> tuple[Outcome, ...]:
    view: DubiousView = scene.view
    ceremony = view.ceremony
    assert ceremony is not None
    titles = {each.card.id: each.card.title for player in view.players for each in player.deck}
    headline, tone, question = _verdict(Spoils(view).verdict)
    reasons = {
        "points": f"Won on points in round {view.round}",
        "last_player": "Won by the last player left",
        "stalemate": f"Stopped after round {view.round}",
    }
    outcome = Outcome(
        headline,
        tone,
        reasons[ceremony.won_by],
        tuple(_part(player, ceremony) for player in view.players),
        words=titles.get(ceremony.punished, ""),
        question=question,
    )
    return (outcome,)


def _verdict(verdict: str) -> tuple[str, Literal["good", "bad", "mixed"], str]:
    if verdict == "ripped up":
        return "A card was ripped up", "bad", "What one change would have saved that card?"
    if verdict:
        return f"A card was {verdict}", "mixed", "Was that card too strong, or only annoying?"
    return "No card was punished", "good", "Which card was the most fun to play against, and why?"


def _part(player: PlayerView, ceremony: Ceremony) -> Part:
    role = "judge" if player.seat == ceremony.judge else "player"
    result = "won" if player.seat == ceremony.winner else "thrown out" if player.out else "lost"
    return Part(player.seat, role, result, f"{player.vp} VP")
