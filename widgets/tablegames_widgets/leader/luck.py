"""What "New luck" does, in any lab that offers it."""

import secrets


def another_seed(seed: int) -> int:
    """Short enough to call out across a room, and never the one in use."""
    return (seed + secrets.randbelow(9998)) % 9999 + 1
