"""Whose work a device does: one pupil's, or a pair's."""

from collections import defaultdict
from collections.abc import Iterable

from tablegames.engine import Value

from .register import Register


class Party(Value):
    """Work is kept under its `key`, which outlasts a rename, a removal, a device and a restore."""

    ids: tuple[str, ...]

    @classmethod
    def of(cls, ids: Iterable[str]) -> "Party":
        return cls(tuple(sorted(ids)))

    @classmethod
    def from_key(cls, key: str) -> "Party":
        return cls(tuple(key.split("+")))

    @property
    def key(self) -> str:
        return "+".join(self.ids)

    def overlaps(self, other: "Party") -> bool:
        """Whether the other's work is also the work of somebody in this one."""
        return not set(self.ids).isdisjoint(other.ids)

    def name(self, names: dict[str, str]) -> str:
        """From `Register.names`."""
        return " & ".join(sorted(names[each] for each in self.ids if each in names))


def parties(register: Register) -> list[Party]:
    """Everybody in the class, once. A pupil with no device is a party of one."""
    by_device = defaultdict(list)
    for pupil in register.pupils:
        by_device[pupil.device or pupil.id].append(pupil.id)
    return [Party.of(ids) for ids in by_device.values()]
