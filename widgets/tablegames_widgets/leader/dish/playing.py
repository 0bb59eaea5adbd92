"""The markup of a `tg-dish`, and of the rules that it lights up."""

from functools import lru_cache

from markupsafe import Markup

from tablegames.leader import Rule
from tablegames.leader.body import COLOURS_OF, SIDES, cells_of
from tablegames.leader.simulator.meetings import Film
from tablegames.leader.verdict import owner

from ...web.templates import render, steady
from .packing import key_of, packed
from .shapes import outline


@lru_cache(maxsize=128)
def player(film: Film, id: str = "dish", autoplay: bool = False) -> Markup:
    """One dish or twins. While its `id` stays on the page, a redraw does not restart it."""
    twins = film.extra is not None
    return render(
        "leader/dish/player.html",
        # The page never patches an element's insides, so twins must be another element.
        id=f"{id}-twins" if twins else id,
        autoplay=autoplay,
        film=packed(film),
        total=film.total,
        endings=[(owner(end), sorted(cells_of(side, end) for side in SIDES)) for end in film.ends],
        insides=steady("leader/dish/insides.html", twins=twins, sides=_TEAMS, outline=outline),
    )


def lit_by(rule: Rule) -> Markup:
    """An attribute for a rule's sentence. The dish adds `data-lit="tried"` or `"fired"` to it."""
    return Markup(f'data-rule="{key_of(rule)}"')


_TEAMS = ("virus", COLOURS_OF["virus"]), ("antibodies", COLOURS_OF["doctor"])
