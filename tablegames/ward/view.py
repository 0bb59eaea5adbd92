"""What a seat sees. A case has no secrets, so a view is the whole case and what follows from it."""

from functools import lru_cache

from msgspec.structs import astuple, replace

from tablegames.engine import AUDIENCE, SeatId, Value

from . import diagnosis, ending, treatment, turns
from .faces import MAX_FACES
from .settings import Setting, shipped
from .state import Act, Case, Diagnosis, Ending, Issue, Step, TakenDie, Tally, WardSetup, kept_in


class Player(Value):
    seat: SeatId
    issue: str | None
    """None until it is stated; empty if it was only said aloud."""
    kept: Tally
    ending: Ending | None


class WardView(Case):
    """Each property is worked out when asked for, since a bot needs few of them."""

    seat: SeatId = AUDIENCE

    @property
    def setting(self) -> Setting:
        return self.setup.setting or shipped()

    @property
    def short_scenes(self) -> bool:
        return self.setup.short_scenes

    @property
    def gentle_endings(self) -> bool:
        return self.setup.gentle_endings

    @property
    def last_act_decides(self) -> bool:
        """With one act, the option changes nothing."""
        return self.setup.last_act_decides and self.setup.acts > 1

    @property
    def part(self) -> str:
        return turns.part_of(self.step, len(self.acts))

    @property
    def whose_go(self) -> tuple[SeatId, ...]:
        return turns.whose_go(self)

    @property
    def dice_to_roll(self) -> int:
        return turns.dice_to_roll(self)

    @property
    def pool_dice(self) -> int:
        return diagnosis.pool_dice(self)

    @property
    def to_beat(self) -> int:
        """The highest total with which a challenge would lose (W6)."""
        return sum(self.act.pool) + self.setup.challenge_margin - 1

    @property
    def players(self) -> tuple[Player, ...]:
        """The patient, and then the doctors."""
        seats, taken = (self.patient, *self.doctors), tuple([act.taken for act in self.acts])
        return _players(self.setup, seats, self.issues, taken, self.endings)

    def player(self, seat: SeatId) -> Player:
        return next(player for player in self.players if player.seat == seat)

    @property
    def scene(self) -> tuple[SeatId, ...]:
        return treatment.scene(self) if self.step in turns.IN_A_SCENE else ()

    @property
    def may_be_passed(self) -> tuple[SeatId, ...]:
        return diagnosis.may_be_passed(self)

    @property
    def may_be_picked(self) -> tuple[SeatId, ...]:
        return treatment.may_be_picked(self) if self.step is Step.PICK else ()

    @property
    def may_reword(self) -> tuple[SeatId, ...]:
        return () if self.dice_to_roll else treatment.may_reword(self)

    @property
    def may_portray(self) -> bool:
        between = self.step not in (Step.TEASER, Step.OVER) and not self.dice_to_roll
        return between and self.faces_shown < MAX_FACES

    @property
    def may_add_symptom(self) -> tuple[SeatId, ...]:
        return () if self.may_clear_symptom else treatment.may_change_symptoms(self)

    @property
    def may_clear_symptom(self) -> tuple[SeatId, ...]:
        improved = self.just_given and self.setup.is_better(self.just_given.face)
        return treatment.may_change_symptoms(self) if improved else ()

    @property
    def deciding_dice(self) -> Tally:
        return ending.deciding_dice(self)

    @property
    def last_diagnosis(self) -> Diagnosis | None:
        """A case that was cut short may have had none."""
        return next((act.diagnoses[-1] for act in reversed(self.acts) if act.diagnoses), None)

    def fate_in_words(self, fate: str) -> dict[str, str]:
        """Its `title` and `meaning`. With no diagnosis, none was right or wrong."""
        words = self.setting.fate_in_words(fate, gentle=self.gentle_endings)
        return (
            words if self.last_diagnosis else words | {"meaning": self.setting.line("undiagnosed")}
        )

    @property
    def last_die(self) -> TakenDie | None:
        """The die taken a moment ago, whose narration comes before anything else (W15)."""
        fresh = self.step in (Step.PICK, Step.RELAPSE, Step.FATE) and self.act.taken
        return self.act.taken[-1] if fresh else None

    @property
    def written(self) -> set[str]:
        """Everything that the players have written, so that no prompt is offered twice."""
        words = {self.character}
        add = words.add
        for symptom in self.symptoms:
            add(symptom.words)
        for issue in self.issues:
            add(issue.words)
        for end in self.endings:
            add(end.words)
            add(end.twist)
        for act in self.acts:
            add(act.treatment)
            for die in act.taken:
                add(die.words)
            for go in act.goes:
                add(go.cause)
                add(go.symptom)
                add(go.scorn)
        return words


def view(case: Case, seat: SeatId) -> WardView:
    return replace(WardView(*astuple(case)), seat=seat)


@lru_cache(maxsize=256)  # Every phone asks, and most moves change none of this.
def _players(
    setup: WardSetup,
    seats: tuple[SeatId, ...],
    issues: tuple[Issue, ...],
    taken: tuple[tuple[TakenDie, ...], ...],
    endings: tuple[Ending, ...],
) -> tuple[Player, ...]:
    stated = {issue.player: issue.words for issue in issues}
    ended = {end.player: end for end in endings}
    acts = [Act(taken=sum(taken, ()))]
    return tuple(
        Player(seat, stated.get(seat), setup.tally(kept_in(acts, seat)), ended.get(seat))
        for seat in seats
    )
