"""Every parser's target, by name. The tests and `scripts/fuzz.py` share them."""

from functools import partial

from tablegames.games import GAMES
from tablegames_widgets.activities import ACTIVITIES
from tests.fuzz import files, house_sets, lesson_files, messages, ward_settings
from tests.fuzz.oracles import empty_the_store

TARGETS = {
    "rule-text": files.rule_text,
    "rule-tables": files.rule_tables,
    "rule-workbooks": files.rule_workbooks,
    "cell-counts": files.cell_counts,
    "rosters": files.rosters,
    "card-sheets": files.card_sheets,
    "surgeon-lists": files.surgeon_lists,
    **{f"saves-{name}": partial(files.saves, game) for name, game in GAMES.items()},
    "libraries": files.libraries,
    "class-downloads": files.class_downloads,
    "pictures": files.picture_files,
    "handed-in-rules": files.handed_in_rules,
    "sets-of-house-rules": house_sets.house_sets,
    "ward-settings": ward_settings.files,
    "ward-lists": ward_settings.pasted_lists,
    "lessons": lesson_files.lesson_files,
    **{f"phones-{name}": partial(messages.at_a_table, game) for name, game in GAMES.items()},
    **{f"phones-{name}": partial(messages.at_an_activity, name) for name in ACTIVITIES},
    "phones-joining": partial(messages.at_an_activity, ""),
}


def try_one(target, rng):
    """Whether the input was accepted. It empties the store first, so give it a scratch one."""
    empty_the_store()
    return TARGETS[target](rng)
