"""A teacher's own settings, in the store."""

import re
import secrets
from typing import Literal

from tablegames.engine import Refusal, Value, require
from tablegames.storage.shelf import Shelf

from .setting import Setting

GONE = "That setting is not on this server. It may have been deleted."

_NAME = re.compile(r"own-[0-9a-f]{8}")


class KeptSetting(Value, kw_only=True):
    version: Literal[1] = 1
    setting: Setting
    changed: float


class KeptSettings(Shelf[KeptSetting]):
    """Each has a name that outlasts its title."""

    kind, shape, topic = "ward-setting", KeptSetting, "ward-settings"
    most, plural = 200, "settings"

    def by_title(self) -> dict[str, Setting]:
        found = [(name, kept.setting) for name, kept in self.all().items()]
        return dict(sorted(found, key=lambda each: (each[1].title.casefold(), each[0])))

    def named(self, name: str) -> Setting:
        if kept := self.find(name):
            return kept.setting
        raise Refusal(GONE)

    def add(self, setting: Setting) -> str:
        """Returns its name."""
        name = f"own-{secrets.token_hex(4)}"
        self.keep(name, setting)
        return name

    def keep(self, name: str, setting: Setting, changed: float | None = None) -> None:
        """In place of any of that name, unless it was `changed` earlier than that one."""
        require(_NAME.fullmatch(name), GONE)
        with self.store.transaction():
            changed = self.next_change(name) if changed is None else changed
            self.put(name, KeptSetting(setting=setting, changed=changed))
