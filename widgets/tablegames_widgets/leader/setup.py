"""Where a new game's interaction rules come from."""

from random import Random

import msgspec

from tablegames.engine import Refusal, require
from tablegames.engine.values import read_value
from tablegames.leader import GAME, PRESETS, Rules, shelf
from tablegames.storage.seats import Seat

from ..boards import Fields
from ..web import Upload


def setup_context(seats: tuple[Seat, ...], options: Fields) -> Fields:
    bot = GAME.best_bot
    return {
        "presets": PRESETS,
        "bot_doctors": {seat.id: bot for seat in seats[1::2]},
        "bot_viruses": {seat.id: bot for seat in seats[::2]},
    }


def prepare(seats: tuple[Seat, ...], options: Fields) -> Fields:
    mode, source = options.get("mode", "mystery"), options.get("source", "fresh")
    if text := options.get("rules"):  # A lesson's, so that its tables all have the same.
        rules = Rules.parse(read_value(text, str, "The rules"))
        require(rules.lines, "There are no rules there, so nothing would ever happen.")
        return {"mode": mode, "rules": msgspec.to_builtins(rules)}
    if (mode, source) == ("mystery", "fresh"):
        return {"mode": mode}  # The game draws its own, and so a rematch has a new mystery.
    return {"mode": mode, "rules": msgspec.to_builtins(_rules_from(source, options.get("file")))}


def role(index: int) -> str:
    leader, is_doctor = divmod(index, 2)
    return f"Leader {leader + 1}: the {'doctor' if is_doctor else 'virus'}"


def _rules_from(source: object, file: object) -> Rules:
    if source == "fresh":
        return shelf.pick(Random())
    if source == "file":
        require(file, "Choose a rule file, or pick another rule set.")
        upload = read_value(file, Upload, "That file")
        rules = Rules.read(upload.data, upload.name)
        require(rules.lines, "That file has no rules in it, so nothing would ever happen.")
        return rules
    for preset in PRESETS:
        if preset.name == source:
            return preset.rules
    raise Refusal("There is no such rule set.")
