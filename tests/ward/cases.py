"""Scripted cases, with the dice chosen, to put a table wherever a test needs it."""

import msgspec

from tablegames.engine import CHANCE, FACILITATOR, Dice, Match, seat_ids
from tablegames.engine.values import MAX_WORDS
from tablegames.storage.seats import MAX_NAME, seats_named
from tablegames.ward import GAME, WardSetup, moves
from tablegames.ward.state import Step

PATIENT, ANA, BEN, CAL, DEE = seat_ids(5)


class Script(Match):
    def __init__(self, players=4, **options):
        super().__init__(GAME, WardSetup(seat_ids(players), **options), seed=1)

    @property
    def seen(self):
        return self.view()

    def rolls(self, *faces):
        self.play(CHANCE, Dice(faces))
        return self

    def opens(self, doctor, face, cause=""):
        if self.seen.step is Step.TEASER:
            self.play(self.seen.patient, moves.Tease(symptom="Hiccups"))
        self.play(doctor, moves.Propose(cause))
        return self.rolls(face)

    def agrees(self, doctor, face, symptom=""):
        self.play(doctor, moves.Agree(symptom))
        return self.rolls(face)

    def disagrees(self, doctor, *faces, cause="", symptom=""):
        self.play(doctor, moves.Disagree(symptom, cause))
        return self.rolls(*faces)

    def treats(self):
        """Pass whoever has had no go, and set the scene up to its first pick."""
        for doctor in self.seen.may_be_passed:
            self.play(FACILITATOR, moves.PassGo(doctor))
        self.play(self.seen.whose_go[0], moves.Treat())
        return self.states_issues()

    def states_issues(self):
        while self.seen.step in (Step.ISSUES, Step.LATE_ISSUES):
            player = self.seen.whose_go[0]
            self.play(player, moves.StateIssue(f"Issue of {player}"))
        return self

    def takes(self, player, face, give=False):
        self.play(self.seen.patient, moves.Pick(player))
        self.play(player, moves.Take(face, give))
        return self

    def acts(self, *dice):
        """An act for each (player, face, give), in which Ana's one die is the whole pool."""
        for die in dice:
            if self.seen.step is Step.RELAPSE:
                self.play(self.seen.patient, moves.Relapse())
            self.opens(ANA, die[1]).treats().takes(*die)
        return self

    def meets_fate(self, choice=None):
        self.play(self.seen.patient, moves.TellFate(choice))
        return self.states_issues()

    def finishes(self):
        self.settle(dict.fromkeys(self.setup.seats, "random"))
        return self


def with_words(match, words):
    """The same case, with these words in every field that takes any."""
    copy = Match(GAME, match.setup)
    for entry in match.log:
        fields = {"words", "character", "symptom", "cause"} & set(entry.move.__struct_fields__)
        move = msgspec.structs.replace(entry.move, **dict.fromkeys(fields, words))
        copy.play(entry.seat, move, automatic=entry.automatic)
    return copy


def largest_case():
    """Eight seats with the longest names and words: all agree, and then 64 dice are won."""
    case = Script(8).opens(ANA, 1)
    for doctor in case.seen.whose_go:
        case.agrees(doctor, 4)
    while case.seen.step is not Step.OPENING:
        case.play(case.waiting.seats[0], case.bot_move(case.waiting.seats[0], "random"))
    case.opens(ANA, 1)
    for doctor in case.seen.whose_go:
        case.disagrees(doctor, *[6] * len(case.seen.act.pool))
        case.rolls(*(1 + die % 6 for die in range(case.waiting.dice)))
    words = ("Whatever happens now, somebody will write a great deal about it. " * 5)[:MAX_WORDS]
    names = [
        f"{number} Wolfeschlegel Maximiliana Montgomery-Wood"[:MAX_NAME] for number in range(8)
    ]
    return with_words(case.finishes(), words), seats_named(names)
