"""Settings as a lesson's file gives them: a few changes to a preset, in words that TOML has."""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

import msgspec

from tablegames.engine import Value, require
from tablegames.engine.values import read_value
from tablegames.sheets.text_files import quoted

Table = dict[str, Any]
S = TypeVar("S", bound=Value)


class Spelling(Generic[S]):
    """By default a key is a field of the settings. An empty text stands for None."""

    def table(self, settings: S) -> Table:
        fields: Table = msgspec.json.decode(msgspec.json.encode(settings))
        return {name: value for name, value in fields.items() if name != "version"}

    def fields(self, settings: S, changes: Table) -> Table:
        """Those of the settings that these changes set."""
        return changes

    def changed(self, settings: S, changes: Mapping[str, Any]) -> S:
        known = self.table(settings)
        for name in changes:
            require(name in known, f"{quoted(name)} is not one of {', '.join(known)}")
        given = {name: None if value == "" else value for name, value in changes.items()}
        fields = msgspec.json.decode(msgspec.json.encode(settings)) | self.fields(settings, given)
        return read_value(fields, type(settings), "That setting")

    def difference(self, old: S, new: S) -> Table:
        before = self.table(old)
        changes = {name: value for name, value in self.table(new).items() if value != before[name]}
        return {name: "" if value is None else _bare(value) for name, value in changes.items()}


def _bare(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _bare(part) for name, part in value.items() if part is not None}
    return [_bare(part) for part in value] if isinstance(value, list) else value
