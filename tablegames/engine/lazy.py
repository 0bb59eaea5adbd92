"""A package whose names are listed in its `__init__.pyi`, and loaded when first asked for."""

import ast
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path


def listed_in_stub(
    package: str, file: str
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Its `__getattr__` and `__dir__`. Editors and type checkers read the same list."""

    @cache
    def homes() -> dict[str, str | None]:
        lines = ast.parse(Path(file).with_suffix(".pyi").read_bytes()).body
        imports = (line for line in lines if isinstance(line, ast.ImportFrom))
        return {name.name: line.module for line in imports for name in line.names}

    def names() -> list[str]:
        return sorted(homes())

    def load(name: str) -> object:
        if name == "__all__":
            return names()
        if name not in homes():
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        if home := homes()[name]:
            return getattr(__import__(f"{package}.{home}", fromlist=[name]), name)
        return import_module(f"{package}.{name}")

    return load, names
