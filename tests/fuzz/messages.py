"""Targets that are phones. They press what their pages offer, and spoil some of what they send."""

import base64
import json

import msgspec

from tablegames.games import CARD_KINDS, GAMES
from tablegames.storage.saves import read_save
from tablegames_widgets import site
from tablegames_widgets.cards.workshop import Workshop
from tablegames_widgets.web import Screen
from tests.fuzz import samples
from tests.fuzz.controls import Page, messages
from tests.fuzz.mutations import ODDITIES, WORDS, flipped, sometimes, spoilt_json
from tests.fuzz.oracles import check_refusal, draw, stored, trying
from tests.fuzz.pages import check_class, check_table
from tests.widgets.phones import Phone

MESSAGES = 25


def _actions(screen=Screen):
    """Every screen's, since a phone may ask for the teacher's too."""
    own = {name.removeprefix("do_") for name in vars(screen) if name.startswith("do_")}
    return own.union(*map(_actions, screen.__subclasses__()))


def _message(rng, phone, more):
    page = Page(draw(phone.visit.screen))
    action, fields = rng.choice(rng.choice((messages(rng, page) or more, more)))
    fields = {"at": page.at} | fields if isinstance(fields, dict) else fields
    if action == "leave" and sometimes(rng, 0.9):
        action = "draft"
    if sometimes(rng, 0.1):
        action = rng.choice(sorted(_actions()) if sometimes(rng, 0.8) else WORDS)
    message = {"id": 1, "action": action, "fields": fields}
    if sometimes(rng, 0.05):
        return spoilt_json(rng, message)
    return message | {"fields": spoilt_json(rng, fields)} if sometimes(rng, 0.5) else message


def send(phone, message):
    """Whether it changed anything."""
    before = stored()
    reply = phone.visit.receive(json.loads(json.dumps(message)))
    refusal = reply.get("refusal", "")
    assert not refusal.startswith("Something went wrong"), "An action failed: see the log."
    if refusal:
        check_refusal(refusal, before)
    return stored() != before


def _converse(rng, story, phones, more):
    """`more(phone)` gives messages that no control on its page sends."""
    accepted = False
    for _ in range(MESSAGES):
        number = rng.randrange(len(phones))
        message = _message(rng, phones[number], more(phones[number]))
        story["messages"].append({"phone": number, "sent": message})
        accepted |= send(phones[number], message)
    draw(*{phone.visit.screen for phone in phones})
    return accepted


def at_a_table(game, rng):
    file = samples.save(rng, game)
    if sometimes(rng, 0.8):
        file["moves"].pop()
    file["real_dice"] = sometimes(rng, 0.3)
    table = site.tables().resume(read_save(json.dumps(file).encode(), GAMES))
    table.use_real_dice(file["real_dice"])
    classroom = site.classrooms().around(table)
    phones = [Phone(classroom.register.code, seat.name) for seat in table.seats]
    classroom.seat_latecomers()
    awaited = [phone for phone in phones if phone.pupil.seat in table.match.waiting.seats]

    def more(phone):
        found, match = phone.visit.screen.found, table.match
        if not found or found[1].seat not in match.waiting.seats:
            return [("play", samples.odd_move(rng, match, {})), ("dice", {"faces": "3 5"})]
        move = msgspec.to_builtins(match.bot_move(found[1].seat, next(iter(game.bots))))
        move = json.loads(json.dumps(move))
        return [("play", move), ("draft", move), ("play", samples.odd_move(rng, match, move))]

    story = {"save": file, "messages": []}
    with trying(story):
        accepted = _converse(rng, story, phones + awaited * 2, more)
        check_table(table)
        if sometimes(rng, 0.2):
            check_class(classroom)
        return accepted


def at_an_activity(activity, rng):
    classroom = site.classrooms().start("9B")
    classroom.enrol(["Cy"])
    kind = rng.choice(list(CARD_KINDS))
    Workshop(classroom).choose_kind(kind)
    if activity == "handout":
        samples.hand_out(classroom)
    classroom.change(activity=activity, showing="activity")
    code = classroom.register.code
    phones = [Phone(code, "Ada")] if activity else [Phone(), Phone(code)]

    def more(_phone):
        drawing = flipped(rng, samples.picture()) if sometimes(rng, 0.3) else samples.picture()
        pages = messages(rng, Page(phones[0].page))
        return [
            *pages,
            ("picture", {"data": base64.b64encode(drawing).decode()}),
            ("code", {"code": rng.choice((code, rng.choice(ODDITIES)))}),
        ]

    story = {"activity": activity, "kind": kind, "messages": []}
    with trying(story):
        accepted = _converse(rng, story, phones, more)
        check_class(classroom)
        return accepted
