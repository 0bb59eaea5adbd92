"""Which collection is whose, where people have ids of their own and names that may repeat."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .owners import folded
from .records import Owner


class Suggestion(NamedTuple):
    likely: Sequence[Owner]
    """Empty for somebody who needs a new collection."""
    namesakes: Sequence[Owner]
    contested: bool = False
    """Whether somebody else here has as good a claim."""

    @property
    def owner(self) -> Owner | None:
        """Where there is any doubt, nobody is given a collection unasked."""
        return self.likely[0] if len(self.likely) == 1 and not self.contested else None


def suggest(
    owners: Iterable[Owner], names: Mapping[str, str], group: str = ""
) -> dict[str, Suggestion]:
    """By id, for a class's pupils or, with no `group`, a table's seats.

    A pupil has the collection that she is tied to. Failing that she may have one of her name, from
    a class of this name or from none, unless it is a classmate's.
    """
    tied: dict[str, Owner] = {}
    named: dict[str, list[Owner]] = defaultdict(list)
    for owner in owners:
        named[folded(owner.name)].append(owner)
        tied |= {pupil: owner for pupil in owner.pupils if pupil in names}
    spoken_for = {owner.id for owner in tied.values()}

    def likely(person: str) -> list[Owner]:
        if person in tied:
            return [tied[person]]
        free = [owner for owner in named[folded(names[person])] if owner.id not in spoken_for]
        ours = [owner for owner in free if not group or folded(owner.group) == folded(group)]
        return ours or [owner for owner in free if not owner.group]

    found = {person: likely(person) for person in names}
    claims = Counter(owner.id for each in found.values() for owner in each)
    return {
        person: Suggestion(each, named[folded(names[person])], any(claims[o.id] > 1 for o in each))
        for person, each in found.items()
    }
