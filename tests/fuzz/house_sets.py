"""A set of house rules, spoilt. One that is accepted is in range, and can be written again."""

from tablegames.games import GAMES
from tablegames.storage.house_sets import HouseSet, read_house_set, write_house_set
from tablegames_widgets.house.editor import HouseEditor
from tablegames_widgets.web import Upload
from tests.fuzz.mutations import pasted_or_saved, spoilt_text
from tests.fuzz.oracles import check_page, trying, unless_refused


def house_sets(rng):
    game = rng.choice(list(GAMES.values()))
    rules = {name: rng.randint(rule.low, rule.high) for name, rule in game.house_rules.items()}
    text = write_house_set(HouseSet.of(game, "Zoë’s <blink>", rules), game).decode()
    source = pasted_or_saved(rng, spoilt_text(rng, text))
    with trying(source):
        read = unless_refused(read_house_set, source, game)
        if read:
            data = write_house_set(read, game)
            assert read_house_set(data, game) == read
            editor = HouseEditor(game)
            editor.do_house_upload(Upload("rules.txt", data))
            assert editor.rules() == read.rules
            check_page(editor.draw(editor.problem([game.usual_seats])))
        return bool(read)
