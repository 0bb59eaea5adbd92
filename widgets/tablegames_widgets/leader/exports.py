"""What a class takes away. Both are made from the audience's view, so neither holds a secret."""

from tablegames.engine import Refusal
from tablegames.leader import COLOURS, GAME
from tablegames.leader.verdict import owner
from tablegames.leader.view import LeaderView
from tablegames.sheets import write_csv

from ..boards import Scene
from ..web import Download
from ..web.wording import worded


def reports(scene: Scene) -> Download:
    view: LeaderView = scene.view
    rows: list[list[str | float]] = [
        ["leader", "virus", "doctor", "turn", "location", *COLOURS, "held by"]
    ]
    for chart in view.leaders:
        players = scene.names[chart.virus], scene.names[chart.doctor]
        for turn, body in enumerate(chart.reports, 1):
            for at, row in body.items():
                location = worded(at.title(), GAME.name)
                rows.append([chart.number, *players, turn, location, *row, owner(row) or "nobody"])
    return Download("leader-reports.csv", write_csv(rows))


def rules(scene: Scene) -> Download:
    view: LeaderView = scene.view
    if view.rules is None:
        raise Refusal("The meeting rules are a mystery until the game is over.", "L19")
    return Download("leader-rules.txt", view.rules.to_text().encode())
