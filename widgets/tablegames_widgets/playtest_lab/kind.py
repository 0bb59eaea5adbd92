"""One game's playtest lab, declared from its house rules and measures alone."""

import math
from collections.abc import Iterator
from functools import partial

from markupsafe import Markup
from msgspec.structs import replace

from tablegames.engine import AnyGame, require, seat_ids
from tablegames.simulation.gauges import Gauge, gauges

from ..boards import Board
from ..labs import Brief, Control, LabKind, Scale, Summary, bots
from ..web import render
from .proposal import Proposal, ProposalSpelling
from .questions import headline, in_figures, questions, rows_of
from .screen import PlaytestScreen, seat_name
from .work import Outcome, compare_on, load

ON_STAGE = 4
QUESTIONS = {
    "moves": "Can you make it shorter without spoiling it?",
    "first_player_wins": "Can you make going first a real advantage, or take one away?",
    "skill": "Can you make skill matter more?",
    "lead_changes": "Can you make it a closer race?",
    "comebacks": "Can you give the last player more of a chance?",
}


def playtest_of(board: Board) -> LabKind[Proposal, Outcome]:
    game = board.game
    return LabKind(
        name=f"playtest-{game.name}",
        title=f"Playtest lab: {game.title}",
        blurb="Change a house rule, see what it does, and then play it.",
        game=game.name,
        settings=Proposal,
        briefs=partial(_briefs, game),
        controls=(
            *(Control(n, rule.title, partial(_rule, n)) for n, rule in game.house_rules.items()),
            Control("players", "Players"),
            Control("before", "What counts as “before”", words=_before),
            bots.GAMES,
            bots.SEED,
        ),
        sharpen=compare_on,
        summary=_summary,
        picture=_picture,
        rows=lambda proposal, outcome: outcome.comparison.rows(),
        screen=partial(PlaytestScreen, board=board),
        load=partial(load, board),
        admit=partial(_admit, game),
        scale=_scale,
        stage=partial(_stage, board),
        spelling=ProposalSpelling(),
        to_game=lambda proposal: (proposal.players, proposal.rules),
    )


def _briefs(game: AnyGame) -> list[Brief[Proposal]]:
    """One that explores, and then one for each measure."""
    own = game.measures if game.has_winners else (*game.endings, *game.measures)
    first = own[0].name if own else "moves"
    start = Proposal(game=game.name, players=game.usual_seats, measure=first)

    def each() -> Iterator[Brief[Proposal]]:
        yield Brief(start, "Change any rule", "Change one rule. What does it do?", name="explore")
        for name, measure in _measures(game).items():
            if name != first:
                question = f"Which rule does most to “{measure.title}”?"
                if not (game.roles and measure.topic == "seats"):
                    question = QUESTIONS.get(name, question)
                yield Brief(replace(start, measure=name), measure.title, question, name=name)

    return list(each())


def _measures(game: AnyGame) -> dict[str, Gauge]:
    """Those that it has at a table of any size."""
    every = gauges(game, seat_ids(game.seats[0]))
    return {
        each.name: each
        for each in every
        if each.topic != "luck" and not each.name.startswith("seat_")
    }


def _rule(name: str, proposal: Proposal) -> int:
    return proposal.house[name]


def _before(proposal: Proposal) -> str:
    changes = proposal.house_before.changes
    return (
        ", ".join(f"{each.rule.title} {each.value}" for each in changes) or "the designer’s rules"
    )


def _admit(game: AnyGame, proposal: Proposal) -> None:
    require(proposal.game == game.name, f"This lab is for {game.title}.")
    known = _measures(game)
    require(proposal.measure in known, f"A measure is one of {', '.join(known)}.")
    proposal.side(proposal.before)
    proposal.side(proposal.rules)


def _scale(proposal: Proposal) -> Scale | None:
    measure = _measures(proposal.of).get(proposal.measure)
    if measure is None:
        return None
    if measure.share:
        return Scale(measure.title)
    return Scale(measure.title, high=math.inf, words=partial(in_figures, share=False))


def _summary(proposal: Proposal, outcome: Outcome) -> Summary:
    words = headline(outcome.comparison, proposal.measure)
    if (row := rows_of(outcome.comparison).get(proposal.measure)) is None:
        return Summary(words)
    before, after = row.before, row.after
    return Summary(
        words,
        figure=after.value,
        spread=(max(0, after.low), after.high) if math.isfinite(after.high) else None,
        sketch=((before.value, after.value, row.top, int(after.share), int(row.real)),),
    )


def _picture(proposal: Proposal, summary: Summary) -> Markup:
    if not summary.sketch:
        return Markup()
    ((before, after, top, share, real),) = summary.sketch
    bars = [(figure / top, in_figures(figure, bool(share))) for figure in (before, after)]
    return render("playtest_lab/picture.svg", bars=bars, real=real)


def _stage(board: Board, proposal: Proposal, outcome: Outcome, /, id: str = "") -> Markup:
    """The class's own question is first, so that tries side by side show the same one."""
    seat = partial(seat_name, board)
    chosen = sorted(
        questions(outcome.comparison, seat),
        key=lambda question: (not question.shows(proposal.measure), question.standing != "real"),
    )[:ON_STAGE]
    return render("playtest_lab/stage.html", questions=chosen, outcome=outcome, seat=seat)
