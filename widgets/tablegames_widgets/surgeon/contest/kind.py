"""The strategy lab's controls, and what is said of a contest in a list, on a wall or in a file."""

from collections import Counter
from collections.abc import Iterator

from markupsafe import Markup

from tablegames.simulation.shares import interval, per_cent
from tablegames.surgeon.contest import Contest, Outcome, RowsContest, play_rows
from tablegames.surgeon.rows import OTHERWISE, READY_ROWS, Rows

from ...labs import Brief, Control, LabKind, Scale, Summary, bots
from .screen import RowsLab

RIVALS = Control("rivals", "Rivals", words=lambda contest: ", ".join(contest.names[1:]))


def _briefs() -> list[Brief[RowsContest]]:
    return [
        Brief(
            RowsContest(),
            "Build a winning strategy",
            "Your bot follows these rows. Can you change them so that it beats its rivals?",
            name="build",
        ),
        Brief(
            RowsContest(rows=READY_ROWS["planner"], rivals=("planner",) * 3),
            "Beat the Planner",
            "Your bot plays just as its three rivals do. Find a change that puts it ahead.",
            name="beat-the-planner",
        ),
    ]


def _changes(old: Rows, new: Rows) -> list[str]:
    if len(old) == len(new):
        if Counter(old) == Counter(new):
            return ["Rows in another order"]
        pairs = enumerate(zip(old, new, strict=True), 1)
        return [f"Row {number}: {now.in_short}" for number, (was, now) in pairs if was != now]
    added, removed = Counter(new) - Counter(old), Counter(old) - Counter(new)
    return [
        *(f"Added: {row.in_short}" for row in added.elements()),
        *(f"Removed: {row.in_short}" for row in removed.elements()),
    ]


def summary(contest: Contest, outcome: Outcome) -> Summary:
    mine, fair = outcome.mine, outcome.standings.fair_share
    if outcome.progress < 1:
        verdict = "So far"
    elif mine.low <= fair <= mine.high:
        verdict = "Too close to call"
    else:
        verdict = "Above fair" if mine.low > fair else "Below fair"
    best_rival = max([*outcome.standings.rates.values()][1:], key=lambda rate: rate.value)
    return Summary(
        f"{verdict}: it wins {per_cent(mine.value)} ({interval(mine, fair)}), "
        f"where {round(100 * fair, 1):g}% is a fair share",
        figure=mine.value,
        spread=(mine.low, mine.high),
        sketch=bots.sketch(mine, best_rival),
    )


def picture(contest: Contest, summary: Summary) -> Markup:
    return bots.rates_picture(("This strategy", "Best rival"), summary, len(contest.names))


def _rows(contest: RowsContest, outcome: Outcome) -> Iterator[tuple[str | float, ...]]:
    yield from bots.rate_rows("Player", outcome.standings.rates)
    yield from ((), ("Row", "Times used"))
    yield from zip([*(row.words for row in contest.rows), OTHERWISE], outcome.used, strict=True)


STRATEGY_LAB = LabKind(
    name="strategy",
    title="Strategy lab",
    blurb="Build a bot for Surgeon Races from if-then rows, and race it against others.",
    game="surgeon",
    settings=RowsContest,
    briefs=_briefs,
    controls=(
        Control(
            "rows",
            "Your strategy",
            words=lambda contest: ". ".join([*(row.words for row in contest.rows), OTHERWISE]),
            changes=lambda old, new: _changes(old.rows, new.rows),
        ),
        RIVALS,
        bots.GAMES,
        bots.SEED,
    ),
    sharpen=play_rows,
    in_processes=True,
    summary=summary,
    picture=picture,
    rows=_rows,
    screen=RowsLab,
    scale=Scale("Games won"),
)
