"""Lazy imports for a package's `__init__`, so that a program loads only the modules it uses."""

import ast
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any


def lazy_exports(file: str) -> tuple[Callable[[str], Any], Callable[[], list[str]], list[str]]:
    """Return `__getattr__`, `__dir__` and `__all__` for the names under `if TYPE_CHECKING`."""
    (block,) = (node for node in ast.parse(Path(file).read_bytes()).body if type(node) is ast.If)
    imports = [node for node in block.body if isinstance(node, ast.ImportFrom)]
    modules = {alias.name: str(node.module) for node in imports for alias in node.names}

    def load(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"{file} has no attribute {name!r}")
        return getattr(import_module(modules[name]), name)

    return load, lambda: list(modules), list(modules)
