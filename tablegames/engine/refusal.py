"""The one way in which bad input and illegal moves are turned down."""


class Refusal(ValueError):
    """A sentence that a pupil can act on, with the rule's clause where there is one."""

    def __init__(self, reason: str, clause: str = "") -> None:
        super().__init__(f"{reason} (rule {clause})" if clause else reason)
        self.reason = reason
        self.clause = clause


def require(condition: object, reason: str, clause: str = "") -> None:
    """Refuse unless the condition holds."""
    if not condition:
        raise Refusal(reason, clause)
