"""Jinja, less the work that our templates never need. Every phone is drawn again at every move."""

import re
from collections.abc import Mapping, MutableMapping
from typing import Any

import jinja2
from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup, escape

BYTECODE_FILES = "tablegames-4-%s.cache"
"""Jinja does not notice a change to its compiler, so change this number with `_Compiler`."""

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
        self.writeline("from operator import call")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:  # noqa: N802
        """A plain call, so that `pass_context` and its like work for filters alone."""
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class LeanTemplate(jinja2.Template):
    def new_context(
        self,
        vars: dict[str, Any] | None = None,
        shared: bool = False,
        locals: Mapping[str, Any] | None = None,
    ) -> Context:
        """All our templates have the same globals, so a context need not list its own."""
        if locals or vars is None:
            return super().new_context(vars, shared, locals)
        names = vars if shared else {**self.globals, **vars}
        return Context(self.environment, names, self.name, self.blocks)

    def draw(self, names: Mapping[str, object]) -> Markup:
        """`render`, without its copies of the names."""
        context = Context(self.environment, {**self.globals, **names}, self.name, self.blocks)
        try:
            return str.__new__(Markup, "".join(self.root_render_func(context)))
        except Exception:
            self.environment.handle_exception()


class LeanEnvironment(jinja2.Environment):
    code_generator_class = _Compiler
    template_class = LeanTemplate

    def make_globals(self, d: MutableMapping[str, object] | None) -> dict[str, object]:
        """Jinja walks these at every render and import, and its own `ChainMap` is slow to walk."""
        return {**self.globals, **(d or {})}
