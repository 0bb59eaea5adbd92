"""Targets that are files or pastes. Each tries one input, and says whether it was accepted."""

import io
import json

import msgspec.inspect as types
from PIL import Image

from tablegames.cards import export_library, import_library, import_sheet
from tablegames.classroom.archive import MANIFEST
from tablegames.classroom.roster import enrol_missing, read_roster
from tablegames.games import CARD_KINDS, GAMES
from tablegames.leader import PRESETS, Rules
from tablegames.leader.rule_language import read_cells, set_chance_in_text, text_of_file
from tablegames.storage.saves import read_save
from tablegames.storage.seats import seats_named
from tablegames_widgets import site
from tablegames_widgets.activities import ACTIVITIES
from tablegames_widgets.cards import pictures
from tablegames_widgets.cards.exhibits import Search
from tablegames_widgets.cards.gallery_screen import GalleryScreen
from tablegames_widgets.classroom.archive import restore
from tablegames_widgets.classroom.class_screen import ClassScreen
from tablegames_widgets.classroom.projecting import ClassProjectorScreen
from tablegames_widgets.pages.setup_screen import SetupScreen
from tablegames_widgets.registry import BOARDS
from tests.fuzz import mutations, samples
from tests.fuzz.mutations import sometimes, spoilt_json, spoilt_table, spoilt_text
from tests.fuzz.oracles import draw, empty_the_store, stored, trying, unless_refused
from tests.fuzz.pages import check_class, check_table, phone_of


def rule_text(rng):
    text = spoilt_text(rng, rng.choice(samples.RULE_TEXTS))
    return _rules(mutations.pasted_or_saved(rng, text))


def rule_tables(rng):
    return _rules(spoilt_table(rng, samples.rows_of(rng.choice(PRESETS).rules.to_csv())))


def rule_workbooks(rng):
    data = rng.choice(samples.RULE_WORKBOOKS).read_bytes()
    if data.startswith(b"PK"):
        return _rules(mutations.spoilt_zip(rng, mutations.unzipped(data)))
    return _rules(rng.choice((mutations.flipped, mutations.spoilt_bytes))(rng, data))


def _rules(source):
    with trying(source):
        pasted = isinstance(source, str)
        rules = unless_refused(Rules.parse if pasted else Rules.read, source)
        text = source if pasted else unless_refused(text_of_file, source)
        change = ("red", "black", "destroy", "red", 0)
        edited = None if text is None else unless_refused(set_chance_in_text, text, *change)
        if rules is not None:
            assert Rules.parse(rules.to_text()) == Rules.read(rules.to_csv()) == rules
            assert Rules.parse(text) == rules
            assert Rules.parse(edited) == rules.with_chance(*change)
        return rules is not None


def cell_counts(rng):
    text = spoilt_text(rng, "black=50, red: 1,000; white 3")
    with trying(text):
        cells = unless_refused(read_cells, text)
        if cells:
            assert read_cells(",".join(f"{c}={count}" for c, count in cells.items())) == cells
        return bool(cells)


def rosters(rng):
    source = spoilt_table(rng, rng.choice(samples.ROSTERS))
    classroom = site.classrooms().start("9B")
    with trying(source):
        names = unless_refused(read_roster, source)
        if names and unless_refused(enrol_missing, classroom, names):
            assert [pupil.name for pupil in classroom.register.pupils] == names
            assert enrol_missing(classroom, names) == 0
            draw(ClassScreen(classroom))
        return bool(names)


def card_sheets(rng):
    kind = rng.choice(list(CARD_KINDS.values()))
    source = spoilt_table(rng, samples.card_sheet(kind))
    with trying(source):
        added = unless_refused(import_sheet, site.library(), kind.name, source)
        if added:
            assert import_sheet(site.library(), kind.name, source) == []
            _check_library()
        return bool(added)


def surgeon_lists(rng):
    typed = {
        "own_patients": spoilt_text(rng, "A clown who cannot stop\nZoë’s dragon\n"),
        "own_cards": spoilt_text(rng, "A rubber duck\r\nSticky tape, used\r\n"),
    }
    names = {seat.id: seat.name for seat in seats_named([""] * GAMES["surgeon"].usual_seats)}
    fields = {"names": names, "bots": {}, "options": typed}
    with trying(typed):
        shown = unless_refused(SetupScreen(BOARDS["surgeon"]).act, "start", fields)
        if shown:
            check_table(shown.screen.table)
        return bool(shown)


def saves(game, rng):
    """Spoilt in its set-up or its last move, so that the damage is not just found out later."""
    file = samples.save(rng, game)
    part = rng.choice(("move", "move", "move", "option", "setup", "anything"))
    if part == "move":
        last = file["moves"].pop()
        match = read_save(json.dumps(file).encode(), GAMES).match
        seat = rng.choice((*[last["seat"]] * 4, "facilitator"))
        file["moves"].append({"seat": seat, "move": samples.odd_move(rng, match, last["move"])})
    elif part == "anything":
        file = spoilt_json(rng, file)
    else:
        option = rng.choice(types.type_info(game.setup).fields)
        new = mutations.invented(rng, option.type, samples.words_in(file["setup"]))
        setup = file["setup"] | {option.encode_name: new}
        file["setup"] = setup if part == "option" else spoilt_json(rng, file["setup"])
        del file["moves"][rng.choice((0, 0, 3)) :]
    data = mutations.as_json(rng, file)
    with trying(data):
        table = unless_refused(lambda: site.tables().resume(read_save(data, GAMES)))
        if table:
            check_table(table)
        return bool(table)


def libraries(rng):
    sample = samples.card_file()
    data = mutations.as_json(rng, spoilt_json(rng, json.loads(sample)))
    empty_the_store()
    if sometimes(rng, 0.5):
        import_library(site.library(), sample)
    with trying(data):
        imported = unless_refused(import_library, site.library(), data)
        if imported:
            once = stored()
            import_library(site.library(), data)
            assert stored() == once
            draw(*(SetupScreen(board) for board in BOARDS.values() if board.game.cards))
            _check_library()
        return bool(imported)


def _check_library():
    library = site.library()
    opened = [(holding.kind, holding.id) for holding in library.holdings()][:8]
    draw(*(GalleryScreen(Search(), card) for card in (None, *opened)))
    exported = export_library(library)
    empty_the_store()
    import_library(library, exported)
    assert export_library(library) == exported


def class_downloads(rng):
    files = samples.class_files(rng.choice(list(GAMES)))
    if sometimes(rng, 0.25):
        data = mutations.spoilt_zip(rng, files)
    else:
        manifest = json.loads(files[MANIFEST])
        part = rng.choice(("register", "runs", "work", "work"))
        manifest[part] = spoilt_json(rng, manifest[part])
        data = mutations.zipped(files | {MANIFEST: mutations.as_json(rng, manifest)})
    with trying(data):
        classroom = unless_refused(restore, data)
        if classroom:
            again = restore(check_class(classroom))
            assert _seating(again) == _seating(classroom)
            phones = [phone_of(classroom, pupil) for pupil in classroom.register.pupils[-2:]]
            for activity in ("", *ACTIVITIES):
                classroom.change(activity=activity)
                draw(*phones, ClassScreen(classroom), ClassProjectorScreen(classroom))
        return bool(classroom)


def _seating(classroom):
    pupils = [(pupil.name, pupil.seat) for pupil in classroom.register.pupils]
    return pupils, [table.match.log for table in classroom.every_game()]


def picture_files(rng):
    spoil = rng.choice((mutations.flipped, mutations.spoilt_bytes))
    data = spoil(rng, samples.picture(*rng.choice(samples.PICTURES)))
    with trying(data):
        kept = unless_refused(pictures.take, data)
        if kept:
            with Image.open(io.BytesIO(site.library().picture(kept))) as image:
                image.load()
                assert max(image.size) <= pictures.SIDE
                assert not image.getexif()
        return bool(kept)


def handed_in_rules(rng):
    name = spoilt_text(rng, "Zoë’s rules.txt")
    data = spoilt_text(rng, rng.choice(samples.RULE_TEXTS)).encode(errors="replace")
    classroom = site.classrooms().start("9B")
    handout = ACTIVITIES["handout"]
    desks, teacher = samples.hand_out(classroom), handout.for_teacher(classroom)
    with trying({"name": name, "data": data}):
        unless_refused(teacher.act, "add_file", {"file": {"name": name, "data": data}})
        draw(teacher, handout.for_projector(classroom))
        assert Rules.read(handout.downloads(classroom)[0].data) == PRESETS[0].rules
        return bool(desks.all())
