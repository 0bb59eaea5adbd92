"""Ward's settings, spoilt. One that is accepted can be written again, played and drawn."""

from tablegames import new_match
from tablegames.engine import FACILITATOR
from tablegames.ward.settings import SHIPPED, Setting, shipped
from tablegames.ward.settings.files import read_setting, write_setting
from tablegames.ward.settings.pasting import read_list
from tablegames_widgets.boards import Scene
from tablegames_widgets.ward import BOARD
from tests.fuzz.mutations import pasted_or_saved, spoilt_text
from tests.fuzz.oracles import check_page, trying, unless_refused

PASTED = '1. Zoë’s <blink>\n• Gout\t2\t"Two\nlines"\n  - [x] a) حمى\n'


def files(rng):
    ours = shipped(rng.choice(SHIPPED))
    few = {topic: lines[:2] for topic, lines in ours.prompts.items()}
    text = write_setting(Setting("Zoë’s <blink>", prompts=few, lines=ours.lines)).decode()
    source = pasted_or_saved(rng, spoilt_text(rng, text))
    with trying(source):
        read = unless_refused(read_setting, source)
        if read:
            assert read_setting(write_setting(read)) == read
            match = new_match("ward", 3, seed=rng.randrange(99), setting=read, acts=1)
            match.settle(dict.fromkeys(match.setup.seats, "random"))
            match.position = rng.randint(0, len(match.log))
            scene = Scene.of(match, FACILITATOR, dict.fromkeys(match.setup.seats, "Ada"))
            check_page(BOARD.draw("facilitator", scene) + BOARD.draw("table", scene))
        return bool(read)


def pasted_lists(rng):
    text = spoilt_text(rng, PASTED)
    with trying(text):
        read = unless_refused(read_list, text)
        if read:
            assert read_list("\n".join(read)) == read
            setting = Setting("Pasted", prompts={"causes": read})
            assert read_setting(write_setting(setting)) == setting
        return bool(read)
