"""A result that sharpens under the cell that is working it out."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import tee

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from .standings import R, paced


def watched(results: Iterator[R]) -> R:
    """The last of them. Stopping the kernel's work (■) gives the latest instead."""
    so_far, shown = next(results), False
    output = DisplayHandle()  # type: ignore[no-untyped-call]
    results, pictures = tee(results)
    try:
        with suppress(KeyboardInterrupt):
            for number, (so_far, due) in enumerate(zip(results, paced(pictures), strict=True)):
                if due and number and so_far.progress < 1 and hasattr(get_ipython(), "kernel"):
                    (output.update if shown else output.display)(so_far)  # type: ignore[no-untyped-call]
                    shown = True
    finally:
        if shown:
            output.update({"text/html": ""}, raw=True)  # type: ignore[no-untyped-call]
    return so_far
