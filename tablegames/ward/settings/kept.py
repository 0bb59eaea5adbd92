"""A teacher's own settings, in the store."""

import re
import secrets
import time
from contextlib import suppress
from typing import Literal

from tablegames.engine import Refusal, Value, require
from tablegames.storage.store import Store, Unreadable

from .setting import Setting

KIND = "ward-setting"
MOST_SETTINGS = 200
GONE = "That setting is not on this server. It may have been deleted."

_NAME = re.compile(r"own-[0-9a-f]{8}")


class KeptSetting(Value, kw_only=True):
    version: Literal[1] = 1
    setting: Setting
    changed: float


class KeptSettings:
    """Each has a name that outlasts its title."""

    topic = "ward-settings"

    def __init__(self, store: Store) -> None:
        self.store = store

    def all(self) -> dict[str, KeptSetting]:
        """By title. One that cannot be read hides no other."""
        found = [(name, kept) for name in self.store.keys(KIND) if (kept := self.find(name))]
        return dict(sorted(found, key=lambda each: (each[1].setting.title.casefold(), each[0])))

    def find(self, name: str) -> KeptSetting | None:
        with suppress(Unreadable):
            return self.store.get(KIND, name, KeptSetting)
        return None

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
            here = self.find(name)
            require(
                here or len(self.store.keys(KIND)) < MOST_SETTINGS,
                f"There is room for {MOST_SETTINGS} settings. Delete one first.",
            )
            last = here.changed if here else 0
            changed = max(time.time(), last + 0.001) if changed is None else changed
            if changed > last:
                self.store.put(KIND, name, KeptSetting(setting=setting, changed=changed))
                self.store.touch(self.topic)

    def forget(self, name: str) -> None:
        with self.store.transaction():
            self.store.delete(KIND, name)
            self.store.touch(self.topic)
