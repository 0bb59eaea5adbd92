"""Castration and Grow a Pair (L14, L15).

What was played on an earlier turn shows in which locations exist. So everything here is worked
out from the status table, and cannot give away a card.
"""

from collections.abc import Collection

from .body import LOCATIONS, Location, Side
from .state import Special

CARD_OF: dict[Side, str] = {"virus": "Grow a Pair", "doctor": "Castration"}
PAIRS: tuple[Location, ...] = ("testes", "testes2")

Sources = dict[Location, Location | None]
"""Each location that exists afterwards, with the one whose cells it has. None: it is empty."""


def ways_to_play(side: Side, locations: Collection[Location]) -> tuple[Special, ...]:
    """The rows of L15 that are open to a side that still has its card."""
    if side == "doctor" and "testes2" in locations:
        return (*(Special(nominate=pair) for pair in PAIRS), Special(burn=True))
    if side == "virus" and "testes" not in locations:
        return Special(), Special(burn=True)
    return (Special(),)


def after_specials(
    locations: Collection[Location], grow: Special | None, castrate: Special | None
) -> Sources:
    """L15, given the virus's special and the doctor's."""
    sources: Sources = {location: location for location in locations}
    if castrate and not grow:
        for pair in PAIRS if castrate.burn else (castrate.nominate or "testes",):
            sources.pop(pair, None)
    elif grow and not castrate:
        if "testes" in sources:
            sources["testes2"] = "testes"
        else:
            sources |= dict.fromkeys(PAIRS if grow.burn else PAIRS[:1])
    return {location: sources[location] for location in LOCATIONS if location in sources}


def describe(side: Side, special: Special, locations: Collection[Location]) -> str:
    """What a way of playing does, unless the other side's card cancels it."""
    played = (special, None) if side == "virus" else (None, special)
    after = after_specials(locations, *played)
    gone = [location.title() for location in locations if location not in after]
    new = [location.title() for location in after if location not in locations]
    if gone:
        effect = f"Remove {' and '.join(gone)}, with every cell there"
    elif after.get("testes2"):
        effect = "Add Testes2, with a copy of every cell in the Testes"
    else:
        effect = f"Add {' and '.join(new)}, new and empty"
    return f"{effect}. This burns a Stimulation card." if special.burn else f"{effect}."
