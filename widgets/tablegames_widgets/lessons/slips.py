"""A beginner's slip gets a sentence, where Python would give a traceback."""

from tablegames.engine import Refusal

from .feedback import Feedback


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
        case SyntaxError():
            return (
                f"Python cannot read line {error.lineno or 1}. Look for a missing answer, bracket "
                "or quotation mark, and write numbers with no commas, units or % sign."
            )
        case _:
            return f"Python says “{error}”. Undo your last change with Ctrl+Z, and try again."
