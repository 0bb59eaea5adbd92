"""Words that were typed with no connection, and arrive after others from another device."""

from collections.abc import Sequence

BETWEEN = "\n\n"


def merged(kept: str, typed: str, over: Sequence[str], longest: int) -> str:
    """`typed` replaces only what its own device knew of, and follows anything else."""
    if kept in over or typed.startswith(kept):
        return typed
    for own in (typed, *over):
        if own and kept.endswith(BETWEEN + own):
            kept = kept.removesuffix(BETWEEN + own)
            break
    if kept.startswith(typed):
        return kept
    return (kept + BETWEEN + typed)[:longest]
