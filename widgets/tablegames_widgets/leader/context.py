"""What the templates need beyond the view."""

from tablegames.leader import COLOURS
from tablegames.leader.body import LOCATIONS, SIDES
from tablegames.leader.guesses import SCORING
from tablegames.leader.house import MULTIPLY
from tablegames.leader.orders import Hand, left_to_spend, places_allowed, problems
from tablegames.leader.specials import CARD_OF, describe
from tablegames.leader.state import Orders
from tablegames.leader.view import LeaderView

from ..boards import Fields, Scene
from .choices import changed_since_sent, draft_of
from .guessing import guess_grid
from .replay import Replay
from .report import Report, brief
from .rule_grid import rule_grid

_CONSTANTS = {
    "COLOURS": COLOURS,
    "SIDES": SIDES,
    "LOCATIONS": LOCATIONS,
    "CARD_OF": CARD_OF,
    "MULTIPLY": MULTIPLY,
    "SCORING": SCORING,
    "brief": brief,
    "describe": describe,
    "guess_grid": guess_grid,
    "places_allowed": places_allowed,
    "rule_grid": rule_grid,
}


def context(scene: Scene) -> Fields:
    view: LeaderView = scene.view
    if view.own is None:
        report = Report.chosen(view, scene.showing)
        reports = [Report(chart, report.turn, view.house) for chart in view.leaders]
        replay = None
        if scene.showing.get("page") == "replay" and view.over and view.rules is not None:
            replay = Replay.chosen(report, view.rules, scene.showing)
        return {**_CONSTANTS, "report": report, "reports": reports, "replay": replay}
    form, hand = draft_of(scene), view.own.hand
    return {
        **_CONSTANTS,
        "form": form,
        "hand": hand,
        "changed": changed_since_sent(view, form.orders),
        "latest": Report.chosen(view, {}),
        "report": Report.chosen(view, form.reading),
        **(_checked(hand, form.orders) if hand else {}),
    }


def _checked(hand: Hand, orders: Orders) -> Fields:
    return {"left": left_to_spend(hand, orders), "problems": problems(hand, orders)}
