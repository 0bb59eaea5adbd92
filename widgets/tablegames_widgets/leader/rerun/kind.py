"""Tweak and rerun, as a kind of lab."""

from importlib import import_module
from typing import Any

from markupsafe import Markup
from msgspec import to_builtins
from msgspec.structs import replace

from tablegames.classroom import Classroom
from tablegames.engine import SeatId
from tablegames.engine.values import read_value
from tablegames.leader import GAME, Rules
from tablegames.leader.experiments import finished_game
from tablegames.leader.experiments.subject import rule_changes
from tablegames.storage.table import Table

from ... import site
from ...labs import Brief, Control, LabKind, Scale, Spelling, Summary
from ...web import render
from .finding import Finding, sharpen
from .games import example, last_played, played_by
from .tweaks import TABS, Tweaks
from .workshop import Workshop


def _briefs() -> list[Brief[Tweaks]]:
    shared = Tweaks.of(example())
    own = replace(shared, own_game=True)
    return [
        Brief(
            own,
            "Their own game",
            "Can one small change save your leader, or doom them?",
            name="own-game",
        ),
        Brief(
            replace(own, experiment="chaos"),
            "Their own game: one extra cell",
            "Could one extra cell have changed how your game ended?",
            name="own-game-chaos",
        ),
        Brief(
            shared,
            "One example for everyone",
            "Which change helps this leader most?",
            name="example",
        ),
    ]


def _for_pupil(classroom: Classroom, pupil_id: str, start: Tweaks) -> Tweaks:
    played = last_played(classroom, pupil_id) if start.own_game else None
    return start.on(played) if played else start


def _from_game(start: Tweaks, table: Table, seat: SeatId) -> Tweaks:
    return start.on(played_by(table, seat)) if start.own_game else start


class _Spelling(Spelling[Tweaks]):
    """The rules are their text, and the game is always the preset's."""

    def table(self, settings: Tweaks) -> dict[str, Any]:
        table = super().table(settings) | {"rules": settings.rules and settings.rules.to_text()}
        del table["played"]
        return table

    def fields(self, settings: Tweaks, changes: dict[str, Any]) -> dict[str, Any]:
        fields = dict(changes)
        if text := changes.get("rules"):
            fields["rules"] = to_builtins(Rules.parse(read_value(text, str, "The rules")))
        if cards := changes.get("cards"):
            listed = read_value(cards, list[dict[str, Any]], "The cards")
            fields["cards"] = [{"side": None} | card for card in listed]
        return fields


def _admit(tweaks: Tweaks) -> None:
    """An undo can reopen a game, and then its orders are secret again."""
    if table := site.tables().find(tweaks.played.table):
        finished_game(table)


def _game(tweaks: Tweaks) -> str:
    played = tweaks.played
    return f"leader {played.number + 1}, who {'lived' if played.game.verdict.lives else 'died'}"


def _rule_changes(old: Tweaks, new: Tweaks) -> list[str]:
    return rule_changes(_on_the_same_game(old, new).game.rules, new.game.rules)


def _card_changes(old: Tweaks, new: Tweaks) -> list[str]:
    was = _on_the_same_game(old, new).game
    return new.game.with_rules(was.rules).changes_from(was)


def _on_the_same_game(old: Tweaks, new: Tweaks) -> Tweaks:
    return old if old.played == new.played else old.on(new.played)


def _tweaked(changes: list[str]) -> str:
    return "; ".join(changes) or "as played"


def _sweep(tweaks: Tweaks) -> str:
    return " and ".join(axis.words for axis in tweaks.varied)


def _sweep_changes(old: Tweaks, new: Tweaks) -> list[str]:
    fresh = [axis for axis in new.varied if axis not in old.varied] or new.varied
    return [f"Sweep {axis.words}" for axis in fresh if new.experiment == "sweep"]


def _picture(tweaks: Tweaks, summary: Summary) -> Markup:
    return render("leader/rerun/picture.html", experiment=tweaks.experiment, summary=summary)


RERUN: LabKind[Tweaks, Finding] = LabKind(
    name="rerun",
    title="Tweak and rerun",
    blurb="Change one thing in a finished game of Save our Leader, and play it 1,000 times.",
    game=GAME.name,
    settings=Tweaks,
    briefs=_briefs,
    controls=(
        Control(
            "played",
            "Which leader",
            words=_game,
            changes=lambda old, new: [f"Now {_game(new)}"],
        ),
        Control(
            "experiment",
            "Which experiment",
            words=lambda tweaks: TABS[tweaks.experiment],
            changes=lambda old, new: [f"Experiment: {TABS[new.experiment]}"],
        ),
        Control(
            "rules",
            "Rules",
            words=lambda tweaks: _tweaked(_rule_changes(Tweaks.of(tweaks.played), tweaks)),
            changes=_rule_changes,
        ),
        Control(
            "cards",
            "Stimulation cards",
            words=lambda tweaks: _tweaked(_card_changes(Tweaks.of(tweaks.played), tweaks)),
            changes=_card_changes,
        ),
        Control(
            "cell",
            "The extra cell",
            words=lambda tweaks: tweaks.cell.name(),
            changes=lambda old, new: (
                [f"Extra cell: {new.cell.name()}"] if new.experiment == "chaos" else []
            ),
        ),
        Control("axes", "What to sweep", words=_sweep, changes=_sweep_changes),
        Control("runs", "Runs", words=lambda tweaks: f"{tweaks.runs:,}"),
        Control("seed", "Seed", changes=lambda old, new: [f"New luck (seed {new.seed})"]),
    ),
    sharpen=sharpen,
    summary=lambda tweaks, finding: finding.summary,
    picture=_picture,
    rows=lambda tweaks, finding: finding.rows,
    screen=Workshop,
    load=lambda: import_module("..findings.drawing", __package__),
    admit=_admit,
    for_pupil=_for_pupil,
    from_game=_from_game,
    spelling=_Spelling(),
    scale=Scale("The leader lives"),
)
