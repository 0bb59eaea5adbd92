"""Jinja, less the work that our templates never need. Every phone is drawn again at every move."""

import re
from collections.abc import Callable, MutableMapping
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup, escape

_SPECIAL = re.compile("[&<>\"']")


def as_html(value: Any) -> str:
    """What `escape` gives, without making a `Markup` of what is about to be joined."""
    if type(value) is Markup or (type(value) is str and not _SPECIAL.search(value)):
        return value
    return str(value) if type(value) is int else escape(value)


class _Compiler(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:  # noqa: N802
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import as_html as escape")


class _Context(Context):
    def call(  # type: ignore[override]
        self,
        function: Callable[..., Any],
        /,
        *arguments: object,
        _loop_vars: object = None,
        _block_vars: object = None,
        **named: object,
    ) -> Any:
        """Jinja would first ask whether it wants `pass_context` or the like. Only filters may."""
        return function(*arguments, **named)


class LeanEnvironment(jinja2.Environment):
    code_generator_class = _Compiler
    context_class = _Context

    def make_globals(self, d: MutableMapping[str, object] | None) -> dict[str, object]:
        """Jinja walks these at every render and import, and its own `ChainMap` is slow to walk."""
        return {**self.globals, **(d or {})}
