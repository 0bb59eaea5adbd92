"""A beginner's slip gets a sentence, where Python would give a traceback."""

import re

from tablegames.engine import Refusal

from .feedback import Feedback

_IN_THOUSANDS = re.compile(
    r"(?<![\w\"'.])\d{1,3}(?=(?:,\d{3})*,0(?!00)\d\d| \d{3})(?:[, ]\d{3})+\b"
)
"""16,050 and 16 000. Python can read 16,000, as two numbers, but no 050."""


def explain_slips() -> None:
    """The cell still counts as failed, so Run All and nbmake stop at it."""
    from IPython.core.getipython import get_ipython
    from IPython.display import display

    def show(_shell: object, _kind: object, error: BaseException, *_: object, **__: object) -> None:
        feedback = Feedback("hint", "That did not run", explain(error))
        display(feedback)  # type: ignore[no-untyped-call]

    if shell := get_ipython():
        shell.set_custom_exc((Exception,), show)  # type: ignore[no-untyped-call]


def explain(error: BaseException) -> str:
    match error:
        case Refusal():
            return str(error)
        case NameError(name=str(name)):
            return (
                f'Python does not know {name}. If it is your answer, write it as "{name}". '
                "If not, check its spelling, and that you have run the cells above."
            )
        case SyntaxError(text=str(line)) if number := _IN_THOUSANDS.search(line):
            return (
                f"Python stumbles over the way that {number[0]} is written. Put it in quotation "
                f'marks, "{number[0]}", or write it as {re.sub("[, ]", "", number[0])}.'
            )
        case SyntaxError():
            return (
                f"Python cannot read line {error.lineno or 1}. Look for a missing answer, bracket "
                "or quotation mark, and write numbers with no commas, units or % sign."
            )
        case _:
            return f"Python says “{error}”. Undo your last change with Ctrl+Z, and try again."
