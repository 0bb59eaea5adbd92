"""Valid input of every kind, for the mutations to start from."""

import io
import json
from functools import cache
from random import Random

import msgspec
import msgspec.inspect as types
from PIL import Image

from tablegames.cards import export_library, sheet_template
from tablegames.engine import Match, seat_ids
from tablegames.games import CARD_KINDS, GAMES
from tablegames.leader import PRESETS
from tablegames.storage.saves import Save, write_save
from tablegames.storage.seats import seats_named
from tablegames_widgets import site
from tablegames_widgets.boards.controls import titled_controls
from tablegames_widgets.cards import pictures
from tablegames_widgets.classroom.archive import download_everything
from tablegames_widgets.leader.lab.plan import Plan
from tests.classroom.classes import class_of
from tests.fuzz.controls import Page, messages
from tests.fuzz.mutations import WORDS, invented, places, sometimes, spoilt_json, unzipped
from tests.fuzz.oracles import empty_the_store
from tests.labs import classes
from tests.lessons.sample import teach
from tests.manual import ROOT
from tests.widgets.phones import Phone

RULE_WORKBOOKS = [
    ROOT / "tests" / "leader" / "samples" / f"rules.{kind}" for kind in ("xls", "ods")
]
RULE_TEXTS = (
    *(preset.text for preset in PRESETS),
    "Red & Black → destroys red 1/3 # rare\nblue, blue: create white 0,5 per cent\n",
)
ROSTERS = (
    (("Ada Byron",), ("Zoë Li",), ("3. Łukasz Żak",), ("Иван Петров",)),
    (("Class 9B",), ("Surname", "Forename", "Born"), ("Byron", "Ada", "2011-01-02"), ("Li", "Zoë")),
    (("No", "Student name", "Email"), ("1", "O’Neil, Sam", "sam@example.org"), ("2", "山田 花子")),
)
GAMES_OF_EACH = 4


def rows_of(csv):
    return [line.replace('"', "").split(",") for line in csv.decode("utf-8-sig").splitlines()]


def card_sheet(kind):
    (headings,) = rows_of(sheet_template(kind))
    cards = kind.ready_made()[:3]
    return [headings, *([str(getattr(card, name)) for name in headings] for card in cards)]


def save(rng, game):
    """A game as JSON, up to any type of move, so that a rare stage gets its share."""
    file = json.loads(_save(game.name, rng.randrange(GAMES_OF_EACH)))
    kinds = [entry["move"]["type"] for entry in file["moves"]]
    wanted = rng.choice(sorted(set(kinds)))
    last = rng.choice([index for index, kind in enumerate(kinds) if kind == wanted])
    del file["moves"][len(kinds) if sometimes(rng, 0.05) else last + 1 :]
    return file


@cache
def _save(name, number):
    """The first has the usual options, and the others any ticks."""
    game, rng = GAMES[name], Random(number)
    count = (game.usual_seats, *game.seats[:3])[number % min(4, 1 + len(game.seats))]
    ticks = [n for n, each in titled_controls(game.setup).items() if each and each.kind == "tick"]
    options = {tick: sometimes(rng, 0.5) for tick in ticks if number}
    match = Match(game, game.read_setup({"seats": seat_ids(count), **options}), number)
    match.play_out(rng.choice(list(game.bots)[:2]))
    return write_save(Save(match, seats_named(["Zoë", *[""] * (count - 1)])))


def words_in(value):
    """Ids, names and choices that mean something here, among a few that do not."""
    root = [json.loads(msgspec.json.encode(value))]
    found = {holder[key] for holder, key in places(root) if isinstance(holder[key], str)}
    return [*sorted(found), *WORDS[:2], "<blink>", "s1", "s2"]


def odd_move(rng, match, usual):
    """A move of any of the game's types, or else the usual one spoilt."""
    if sometimes(rng, 0.5):
        return spoilt_json(rng, usual)
    return invented(rng, types.type_info(rng.choice(match.game.moves)), words_in(match.state))


@cache
def picture(image_format="PNG", mode="RGB"):
    out, notes = io.BytesIO(), Image.Exif()
    notes[0x0112] = 6  # Taken with the camera on its side.
    image = Image.radial_gradient("L").resize((24, 16)).convert(mode)
    image.save(out, image_format, exif=notes)
    return out.getvalue()


PICTURES = (
    *(("PNG", mode) for mode in ("RGB", "P", "LA", "1", "I;16")),
    *(("JPEG", "RGB"), ("JPEG", "CMYK"), ("GIF", "P"), ("WEBP", "RGBA"), ("BMP", "RGB")),
)


@cache
def card_file():
    empty_the_store()
    library = site.library()
    ada, ben, drawn = library.add_owner("Ada"), library.add_owner("Ben"), pictures.take(picture())
    for name, kind in CARD_KINDS.items():
        first, second = kind.ready_made()[:2]
        library.add(name, msgspec.structs.replace(first, picture=drawn), maker=ada.id)
        vetoed = library.veto(library.add(name, second, maker=ben.id).id)
        library.put(msgspec.structs.replace(vetoed, vetoed=False, signatures=("▲",), star=True))
    return export_library(library)


def hand_out(classroom):
    start = Plan.of(PRESETS[0], cells={"black": 5, "red": 3}, stimulation=0, runs=20)
    return classes.hand_out(classroom, start, "Can the virus win?")


@cache
def class_files(game):
    """The JSON in a download, with a half-made move, a card and a rule set handed in."""
    empty_the_store()
    classroom = class_of(game, tables=2, seats=GAMES[game].seats[0], unfinished=1)
    phone = Phone(classroom.register.code)
    phone.do("join", pupil=classroom.register.pupils[-1].id)
    bench = hand_out(classroom).bench_for(phone.pupil.id)
    bench.adjust(stimulation=1)
    bench.result()
    bench.hand_in("It can.")
    for activity in ("", "cards", "handout"):
        classroom.change(activity=activity, showing="activity")
        offered = messages(Random(0), Page(phone.page))
        for action, fields in [m for m in offered if m[0] in ("draft", "revise", "nudge")][:12]:
            phone.do(action, **fields)
    taught = teach(classroom)
    taught.hold("rolls", "explain")
    for step, value in (("likeliest", "12"), ("rolls", "5"), ("explain", "Six ways.")):
        taught.slot([phone.pupil.id], step).send(value)
    files = unzipped(download_everything(classroom).data)
    return {name: data for name, data in files.items() if name.endswith(".json")}
