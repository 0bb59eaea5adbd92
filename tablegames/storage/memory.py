"""What a store has read, kept by topic until that topic changes."""

from collections.abc import Hashable
from typing import Any

MOST_TOPICS = 10_000
MOST_BYTES = 2_000
"""Of one answer. A seat or a draft is worth keeping, and a picture is not."""


class Memory:
    def __init__(self) -> None:
        self._answers: dict[str, dict[Hashable, list[Any]]] = {}
        self.revisions: dict[str, int] = {}
        """When each topic last changed, if that is known."""

    def recall(self, topic: str, question: Hashable) -> list[Any] | None:
        return self._answers[topic].get(question) if topic in self._answers else None

    def keep(self, topic: str, question: Hashable, rows: list[Any]) -> None:
        if len(self._answers) >= MOST_TOPICS:
            self.clear()
        if sum(len(cell) for row in rows for cell in row if isinstance(cell, bytes)) <= MOST_BYTES:
            self._answers.setdefault(topic, {})[question] = rows

    def changed(self, topic: str, revision: int) -> None:
        if len(self.revisions) >= MOST_TOPICS:
            self.revisions.clear()
        self.revisions[topic] = revision
        self._answers.pop(topic, None)

    def clear(self) -> None:
        self._answers.clear()
        self.revisions.clear()
