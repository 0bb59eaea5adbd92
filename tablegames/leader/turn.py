"""One leader's turn as small steps, in the order of L4. A game and a rerun both take them.

Destruction and placement are tables to take from and add to a body, stimulation is cards by
location, and `specials.after_specials` is a change of locations.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from .body import EMPTY, Body, Location
from .cells import COLUMN
from .house import Numbers
from .rule_language import Rules
from .specials import after_specials
from .state import Batch, Orders


def destruction(*orders: Orders) -> Body:
    """L6: the cells ordered destroyed, in the locations that have any."""
    return _table(batch for each in orders for batch in each.destroy)


def placement(*orders: Orders) -> Body:
    """L5: the new cells, in the locations that get any."""
    return _table(batch for each in orders for batch in each.place)


def stimulation(*orders: Orders) -> Counter[Location]:
    """L10: both sides' cards count."""
    return Counter([location for each in orders for location in each.stimulate])


def before_interactions(body: Body, *orders: Orders) -> Body:
    """L4: destruction, of no more than is there (L6), and then placement."""
    rows = {location: list(row) for location, row in body.items()}
    for batch in [batch for each in orders for batch in each.destroy]:
        row, column = rows[batch.location], COLUMN[batch.colour]
        row[column] = max(row[column] - batch.count, 0)
    for batch in [batch for each in orders for batch in each.place]:
        rows[batch.location][COLUMN[batch.colour]] += batch.count
    return {location: tuple(row) for location, row in rows.items()}


def interactions(
    bodies: Sequence[Body],
    cards: Sequence[Counter[Location]],
    rules: Rules,
    house: Numbers,
    seed: int,
) -> tuple[Body, ...]:
    """L10 to L12 in several bodies, each with its own cards. A location is a run of the kernel."""
    from .simulator.batches import simulate  # Importing numba takes a second, so it waits.

    starts = [row for body in bodies for row in body.values()]
    meetings = [
        [house.meetings(played.get(location, 0))]
        for body, played in zip(bodies, cards, strict=True)
        for location in body
    ]
    ends = iter(simulate(starts, meetings, rules, len(starts), seed)[:, 0].tolist())
    return tuple({location: tuple(next(ends)) for location in body} for body in bodies)


def after_interactions(body: Body, virus: Orders, doctor: Orders) -> Body:
    """L14: the specials act last, and leave the turn's status table."""
    if not (virus.special or doctor.special):
        return body
    sources = after_specials(body, virus.special, doctor.special)
    return {location: body[source] if source else EMPTY for location, source in sources.items()}


def _table(batches: Iterable[Batch]) -> Body:
    rows: dict[Location, list[int]] = {}
    for batch in batches:
        rows.setdefault(batch.location, list(EMPTY))[COLUMN[batch.colour]] += batch.count
    return {location: tuple(row) for location, row in rows.items()}
