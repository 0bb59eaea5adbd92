"""A page's strategy in the store. Two pages never write over each other's."""

import secrets

from tablegames.engine import require
from tablegames.storage.store import Store

_KIND, _FIRST_KEY = "strategy-lab", "text"
_GONE = "That strategy has been deleted."


class KeptText:
    """It starts from the text written last, and moves to a key of its own if that changes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._key = next(iter(store.keys(_KIND)), _FIRST_KEY)
        self.text = self._read(self._key)
        """As this page last read or wrote it."""
        self.clashed = False

    @property
    def others(self) -> dict[str, str]:
        """What other pages have written, by key."""
        texts = {key: self._read(key) for key in self._store.keys(_KIND)}
        return {key: text for key, text in texts.items() if text and text != self.text}

    def write(self, text: str) -> None:
        with self._store.transaction():
            clashed = self._read(self._key) not in ("", self.text, text)
            key = secrets.token_hex(4) if clashed else self._key
            self._store.put(_KIND, key, text)
        self._key, self.text = key, text
        self.clashed |= clashed

    def open(self, key: str) -> None:
        text = self._read(key)
        require(text, _GONE)
        if self.text:  # Another page may have replaced or deleted it since.
            self.write(self.text)
        self._key, self.text, self.clashed = key, text, False
        self.write(text)  # So that the lab opens with it next time.

    def delete(self, key: str) -> None:
        if self.text:
            self.write(self.text)
        require(key != self._key, "That strategy is the one in the box.")
        self._store.delete(_KIND, key)
        self.clashed = False

    def _read(self, key: str) -> str:
        return self._store.get(_KIND, key, str) or ""
