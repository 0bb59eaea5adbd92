"""Which phones come straight into a class, and which wait for the teacher."""

import secrets
import unicodedata

from tablegames.engine import Refusal, require

from .classroom import Classroom, typed_name
from .latecomers import seat_at
from .players import has_been_played, holds_secrets
from .register import FULL, MAX_PUPILS, NOWHERE, Pupil, Reason, Register, Request

LOCKED = "This class is locked. Ask your teacher."
NAMES_A_PHONE = 2
"""Enough to put right a slip of the thumb."""
LARGE_CLASS = 40
"""Once play has begun in a class of this size, a new name needs an empty seat or the teacher."""
BOTS_DISPLACED = 3
"""By phones on their own, each time that the class is split."""
MAX_REQUESTS = 60


def free_names(register: Register, device: str) -> list[Pupil]:
    """In a locked class, only those that the teacher freed or this phone signed out of."""
    return [
        pupil
        for pupil in register.pupils
        if not pupil.device and (not register.locked or pupil.freed or pupil.left_by == device)
    ]


def is_open(register: Register, device: str) -> bool:
    return not register.locked or bool(free_names(register, device))


def knock(classroom: Classroom, device: str, name: str, pupil_id: str) -> None:
    """Let a phone in under a name on the register or a new one, or else ask the teacher."""
    register = classroom.register
    pupil = _meant(classroom, device, name, pupil_id)
    name = pupil.name if pupil else typed_name(name)
    require(not register.locked or pupil in free_names(register, device), LOCKED)
    require(pupil or len(register.pupils) < MAX_PUPILS, FULL)
    if reason := _reason_to_ask(classroom, device, pupil):
        require(len(register.asking) < MAX_REQUESTS, "Too many phones are waiting. Try again soon.")
        unused = set(range(100, 1000)) - {request.number for request in register.asking}
        whom = (pupil.id, "") if pupil else ("", name)
        request = Request(secrets.choice(list(unused)), device, reason, *whom)
        classroom.change(asking=(*register.asking, request))
    else:
        _admit(classroom, device, pupil or classroom.enrol([name])[0])


def pair_up(classroom: Classroom, pupil_id: str, name: str, partner_id: str) -> None:
    """Add a partner from the device itself. What would make a phone wait is left to the teacher."""
    with classroom.store.transaction():
        classroom.refresh()
        register, device = classroom.register, classroom.pupil(pupil_id).device
        partner = _meant(classroom, device, name, partner_id)
        if partner and partner.device:
            require(partner.id != pupil_id, "That is your own name. A namesake adds an initial.")
            elsewhere = f"{partner.name} is on another device. Sign out there, or ask your teacher."
            require(partner.device == device, elsewhere)
            return
        require(not register.locked or partner in free_names(register, device), LOCKED)
        reason = _reason_to_ask(classroom, device, partner)
        harmless = reason is None or (partner and reason == "removed")
        require(harmless, "Ask your teacher to pair you up.")
        classroom.pair(pupil_id, (partner or classroom.enrol([name])[0]).id)


def answer(classroom: Classroom, number: int, *, let_in: bool, as_pair: bool = False) -> None:
    """A request that has been answered or withdrawn already is let be.

    The pupil's partner stays on the old device, unless they move `as_pair`.
    """
    with classroom.store.transaction():
        classroom.refresh()
        asking = classroom.register.asking
        classroom.change(asking=tuple(request for request in asking if request.number != number))
        for request in asking:
            if let_in and request.number == number:
                pupil_id = request.pupil or classroom.enrol([request.name])[0].id
                partner = classroom.partner_of(pupil_id) if as_pair else None
                for pupil in filter(None, (classroom.pupil(pupil_id), partner)):
                    _admit(classroom, request.device, pupil)


def sign_out(classroom: Classroom, pupil: Pupil) -> None:
    with classroom.store.transaction():
        for pupil_id in classroom.party_of(pupil.id).ids:
            classroom.sign_out(pupil_id)
        _tell_of_secrets(classroom, pupil, "A phone has signed out of {}’s seat.")


def _meant(classroom: Classroom, device: str, name: str, pupil_id: str) -> Pupil | None:
    """Of namesakes, this phone's own; else one who is free; else one whose phone is away."""
    pupils = classroom.register.pupils
    if pupil_id:
        if any(pupil.id == pupil_id for pupil in pupils):
            return classroom.pupil(pupil_id)
        raise Refusal("That name is no longer on the list. Type yours.")
    wanted, connected = _as_compared(typed_name(name)), classroom.connected()
    return min(
        (pupil for pupil in pupils if _as_compared(pupil.name) == wanted),
        key=lambda p: (p.left_by != device, bool(p.device), not p.freed, p.id in connected),
        default=None,
    )


def _as_compared(name: str) -> str:
    """Keyboards differ in how they spell an accent or an apostrophe."""
    return unicodedata.normalize("NFKC", name).casefold().replace("’", "'")


def _reason_to_ask(classroom: Classroom, device: str, pupil: Pupil | None) -> Reason | None:
    register = classroom.register
    if pupil and pupil.device:
        return "in use"
    if pupil and pupil.left_by == device:
        return None
    if any(former.left_by == device for former in register.former):
        return "removed"
    names_had = _names_had(register, device)
    private = pupil is not None and classroom.has_secrets(pupil)
    if names_had >= (1 if private else NAMES_A_PHONE):
        return "another name"
    if pupil:
        return "used" if private and pupil.left_by else None
    return "crowded" if _is_crowded(classroom) else None


def _names_had(register: Register, device: str) -> int:
    return sum(pupil.left_by == device for pupil in register.pupils)


def _is_crowded(classroom: Classroom) -> bool:
    register = classroom.register
    if len(register.pupils) < LARGE_CLASS or not (register.tables or register.activity):
        return False
    place = classroom.place_for_latecomer(share_secrets=False)
    return place == NOWHERE or bool(register.team(place) or seat_at(classroom.tables(), place).bot)


def _admit(classroom: Classroom, device: str, pupil: Pupil) -> None:
    classroom.hand_to(pupil.id, device)
    if pupil.place != NOWHERE:
        if pupil.left_by != device:
            _tell_of_secrets(classroom, pupil, "A new phone has taken {}’s seat.")
    elif not _names_had(classroom.register, device):
        _seat_by_itself(classroom, pupil)


def _seat_by_itself(classroom: Classroom, pupil: Pupil) -> None:
    place = classroom.place_for_latecomer(share_secrets=False)
    if place == NOWHERE:
        return
    if seat_at(classroom.tables(), place).bot:
        displaced = classroom.register.bots_displaced
        if displaced >= BOTS_DISPLACED:
            return
        classroom.change(bots_displaced=displaced + 1)
    classroom.seat({pupil.id: place})


def _tell_of_secrets(classroom: Classroom, pupil: Pupil, words: str) -> None:
    """The table is told whenever a seat's secrets change hands."""
    table = classroom.table_of(pupil)
    if not (table and holds_secrets(table)):
        return
    if has_been_played(table, seat_at({pupil.table: table}, pupil.place)):
        table.tell(f"{words.format(pupil.name)} It has been shown that seat’s secrets.")
