"""Run a beginner's function, and answer each mistake with a sentence and its line.

This guards against slips, not against malice: it is no sandbox.
"""

import ast
import dis
import sys
import time
import traceback
from collections.abc import Callable
from functools import lru_cache
from types import CodeType, FrameType, FunctionType
from typing import Any

from tablegames.engine import Refusal, require

from . import advice

MINE = "mine"
MAX_CHARACTERS = 10_000
MAX_STEPS = 100_000
MAX_SECONDS = 2
_NEEDLESS = {"breakpoint", "exit", "help", "input", "open", "print", "quit"}


class Mistake(Refusal):
    def __init__(self, line: int, reason: str) -> None:
        super().__init__(f"Line {line}: {reason}")
        self.line = line


class _Endless(BaseException):
    """Not an `Exception`, so that the function cannot catch it by accident."""


def read_function(text: str) -> FunctionType:
    """The strategy in some text: `mine`, or else the last function that is not another's helper."""
    require(
        len(text) <= MAX_CHARACTERS, f"A strategy can be at most {MAX_CHARACTERS:,} characters."
    )
    try:
        tree = ast.parse(text)
        code = compile(tree, "<strategy>", "exec")
    except SyntaxError as error:
        line = error.lineno or 1
        typed = "".join(text.split("\n")[line - 1 : line])
        raise Mistake(line, advice.on_unreadable(typed, error.msg)) from None
    except (ValueError, RecursionError, MemoryError):
        raise Refusal("Python cannot read this text. Start again from an example.") from None
    for node in ast.walk(tree):
        _check_needed(node)
    _check_asks(tree)
    strategy = _strategy_among([node for node in tree.body if isinstance(node, ast.FunctionDef)])
    names: dict[str, object] = {"range": _short_range}
    Watch(FunctionType(code, names)).call()
    function = names.get(strategy.name)
    if not isinstance(function, FunctionType):
        raise Mistake(strategy.lineno, "This must stay a plain function.")
    return function


def _strategy_among(defined: list[ast.FunctionDef]) -> ast.FunctionDef:
    require(defined, f"A strategy is a function. Start it with: def {MINE}(me):")
    helpers = {
        node.id
        for function in defined
        for node in ast.walk(function)
        if isinstance(node, ast.Name) and node.id != function.name
    }
    return max(reversed(defined), key=lambda each: (each.name == MINE, each.name not in helpers))


class Watch:
    """Calls a function, counting its steps. `line` is the last line that it ran."""

    def __init__(self, function: FunctionType) -> None:
        self._function = function
        self.line = function.__code__.co_firstlineno

    def call(self, *arguments: object) -> object:
        self._steps, self._deadline = 0, time.monotonic() + MAX_SECONDS
        debugger = sys.gettrace()
        sys.settrace(self._enter)
        try:
            return self._function(*arguments)
        except (Exception, SystemExit, _Endless) as error:
            raise Mistake(self._line_of(error), _in_words(error)) from None
        finally:
            sys.settrace(debugger)

    def _is_theirs(self, frame: FrameType) -> bool:
        return frame.f_globals is self._function.__globals__

    def _enter(self, frame: FrameType, _event: str, _value: object) -> Callable[..., Any] | None:
        if not self._is_theirs(frame):
            return None
        # Python 3.11 reports no new line for `while True: pass`.
        frame.f_trace_opcodes = _has_loop(frame.f_code)
        return self._step

    def _step(self, frame: FrameType, _event: str, _value: object) -> Callable[..., Any]:
        self.line = frame.f_lineno or self.line
        self._steps += 1
        if self._steps > MAX_STEPS or time.monotonic() > self._deadline:
            raise _Endless
        return self._step

    def _line_of(self, error: BaseException) -> int:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if line and self._is_theirs(frame)]
        return lines[-1] if lines and not isinstance(error, RecursionError) else self.line


@lru_cache(maxsize=256)
def _has_loop(code: CodeType) -> bool:
    return any("JUMP_BACKWARD" in step.opname for step in dis.get_instructions(code))


def _in_words(error: BaseException) -> str:
    match error:
        case _Endless():
            return "This seems to go on for ever, so it was stopped. Does a loop never end?"
        case RecursionError():
            return "This function keeps calling itself, so it was stopped."
        case NameError(name=str(name)):
            return advice.on_unknown_name(name, _names_at(error))
        case AttributeError(name=str(name), obj=owner):
            return advice.on_unknown_attribute(name, owner)
        case Refusal():
            return str(error)
        case _:
            return advice.on_misuse(str(error) or type(error).__name__)


def _names_at(error: BaseException) -> list[str]:
    *_, (frame, _line) = traceback.walk_tb(error.__traceback__)
    return [name for name in (*frame.f_globals, *frame.f_locals) if not name.startswith("_")]


def _check_asks(tree: ast.AST) -> None:
    """`if me.can:` and `me.can == "roll"` would run, and quietly never ask."""
    for node in ast.walk(tree):
        match node:
            case (
                ast.If(test=ast.Attribute(attr="can")) | ast.Compare(left=ast.Attribute(attr="can"))
            ):
                raise Mistake(node.lineno, advice.HOW_TO_ASK)


def _check_needed(node: ast.AST) -> None:
    """Refuse what could wait for ever, swallow the stop, or make a seed give two answers."""
    match node:
        case ast.Import() | ast.ImportFrom():
            raise Mistake(node.lineno, "A strategy cannot import. For chance, use me.luck.")
        case ast.Try() | ast.TryStar():
            raise Mistake(node.lineno, "A strategy cannot use try. Test with if instead.")
        case ast.Call(func=ast.Name(id=name)) if name in _NEEDLESS:
            raise Mistake(node.lineno, f"A strategy cannot use {name}. It only returns a choice.")


def _short_range(*bounds: int) -> range:
    """`sum(range(10**12))` is one step to the watch, and hours to the computer."""
    numbers = range(*bounds)
    require(not numbers[MAX_STEPS:], f"A range can hold at most {MAX_STEPS:,} numbers.")
    return numbers
