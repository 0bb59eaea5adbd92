"""The patient's fate, and then every personal issue: W18 to W20."""

from msgspec.structs import replace

from tablegames.engine import SeatId, require

from .moves import TellFate, TellOutcome, TellTwist
from .state import Case, Ending, Fate, Outcome, Step, Tally

TWISTED: tuple[Outcome, ...] = ("complicated", "not_all_bad", "unresolved")
"""W19: the outcomes to which the patient adds something."""


def deciding_dice(case: Case) -> Tally:
    """W18: the dice given in every act, or by option only in the last."""
    last = case.deciding_act
    return case.condition_in(
        case.acts[last - 1 : last] if case.setup.last_act_decides else case.acts
    )


def fate_of(condition: Tally, margin: int) -> Fate:
    """W18: the condition's dice decide the patient's fate."""
    if condition.better - condition.worse >= margin:
        return "recovery"
    if condition.worse - condition.better >= margin:
        return "death"
    return "no_cure"


def settle_fate(case: Case) -> Case:
    return replace(case, fate=fate_of(deciding_dice(case), case.setup.fate_margin), step=Step.FATE)


def go_to_ending(case: Case) -> Case:
    """W3, by option: the dice still in the pool are put away, and count for nobody."""
    require(case.fate is None, "This case has reached its ending already.", "W3")
    case = case.with_act(replace(case.act, pool=()))
    return settle_fate(replace(case, picked="", cut_short=True))


def tell_fate(case: Case, move: TellFate) -> Case:
    """W18: the patient narrates it. With no cure, they choose manageable or terminal."""
    if case.fate == "no_cure":
        require(move.choice, "There is no cure, so choose how it goes for the patient.", "W18")
    else:
        require(not move.choice, "The dice have decided the patient's fate.", "W18")
    case = replace(case, fate=move.choice or case.fate, fate_words=move.words, just_given=None)
    return next_ending(case)


def outcome_of(issue: Tally, condition: Tally) -> Outcome:
    """W19: a player's kept dice, compared with the condition's over the whole case."""
    if issue.better > issue.worse:
        return "fine" if issue.better > condition.better else "complicated"
    if issue.worse > issue.better:
        return "all_bad" if issue.worse > condition.worse else "not_all_bad"
    return "unresolved"


def yet_to_end(case: Case) -> tuple[SeatId, ...]:
    """W19: every player's issue resolves, whatever the fate. The patient has the last word."""
    return (*case.doctors, case.patient)[len(case.endings) :]


def next_ending(case: Case) -> Case:
    # W12: a player who was never in a scene states their issue now.
    if case.without_issue(case.setup.seats):
        return case.at(Step.LATE_ISSUES)
    if not yet_to_end(case):
        return case.at(Step.OVER)
    player = yet_to_end(case)[0]
    kept = case.kept_by(player)
    if kept == Tally():
        return case.at(Step.LAST_ROLL)
    return _resolve(case, Ending(player, outcome_of(kept, case.condition)))


def roll_last_dice(case: Case, faces: tuple[int, ...]) -> Case:
    """W20: a player who kept no die rolls now, and W19 is applied to that roll."""
    outcome = outcome_of(case.setup.tally(faces), case.condition)
    return _resolve(case, Ending(yet_to_end(case)[0], outcome, last_roll=faces))


def tell_outcome(case: Case, move: TellOutcome) -> Case:
    """W19: each player narrates their own outcome."""
    ending = replace(case.endings[-1], words=move.words)
    case = replace(case, endings=(*case.endings[:-1], ending))
    return case.at(Step.TWIST) if ending.outcome in TWISTED else next_ending(case)


def tell_twist(case: Case, move: TellTwist) -> Case:
    """W19: the patient narrates every twist, their own as well."""
    ending = replace(case.endings[-1], twist=move.words)
    return next_ending(replace(case, endings=(*case.endings[:-1], ending)))


def _resolve(case: Case, ending: Ending) -> Case:
    return replace(case, endings=(*case.endings, ending), step=Step.OUTCOME)
