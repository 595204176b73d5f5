"""A name for what a compiled function does: it changes with any code or constant that it reaches.

Comments, docstrings, annotations, layout and code that is not reached leave it alone, and it is the
same on every version of Python.
"""

import ast
import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Final

#: The machine's primitives. They are read as text, since importing them needs Numba.
_INTRINSICS: Final = Path(__file__).with_name("intrinsics.py")
_IDLE: Final = frozenset({"annotation", "returns", "decorator_list", "ctx", "kind"})


def fingerprint(function: Any, classes: Iterable[type], about: str) -> str:
    """For a function that is given instances of these classes. LookupError if it has no source."""
    found = {about, _whole(_INTRINSICS)}
    known, names = set(classes), set[str]()
    seen, waiting = set[FunctionType](), {function}
    while waiting:
        seen |= waiting
        for one in waiting:
            found.add(f"{one.__qualname__} {_meaning(one)}")
            names.update(one.__code__.co_names)
        for name, value in (pair for one in waiting.copy() for pair in _globals_of(one)):
            if isinstance(value, type):
                known.add(value)
            elif isinstance(value, FunctionType):
                found.add(f"{name} is {value.__qualname__}")
                waiting.add(value)
            else:
                found.add(f"{name} = {value!r}")
        for kind in known:
            for name in names:
                method = getattr(kind, name, None)
                method = getattr(method, "__func__", method)
                if isinstance(method, FunctionType):
                    found.add(f"{kind.__qualname__}.{name} is {method.__qualname__}")
                    waiting.add(method)
        waiting -= seen
    return hashlib.sha256("\n".join(sorted(found)).encode()).hexdigest()[:16]


def _globals_of(function: FunctionType) -> Iterable[tuple[str, object]]:
    """What it takes from its own module, and through that from others, as in `events.LANDED`."""
    names = function.__code__.co_names
    homes, seen = [function.__globals__], set()
    for home in homes:
        for name in filter(home.__contains__, names):
            value = home[name]
            if not isinstance(value, ModuleType):
                yield f"{function.__qualname__}: {name}", value
            elif value not in seen:
                seen.add(value)
                homes.append(vars(value))


@cache
def _meaning(function: FunctionType) -> str:
    code = function.__code__
    if function.__closure__ or "__file__" not in function.__globals__:
        raise LookupError(f"{code.co_name} is not a plain function in a file.")
    return _text(_definitions(function.__globals__["__file__"])[code.co_name, code.co_firstlineno])


@cache
def _definitions(path: str) -> dict[tuple[str, int], ast.FunctionDef]:
    """A file's functions and methods, by name and first line."""
    body = _parsed(Path(path)).body
    body += [node for kind in body if isinstance(kind, ast.ClassDef) for node in kind.body]
    return {
        (node.name, min([node.lineno, *(mark.lineno for mark in node.decorator_list)])): node
        for node in body
        if isinstance(node, ast.FunctionDef)
    }


@cache
def _whole(path: Path) -> str:
    return _text(_parsed(path))


def _parsed(path: Path) -> ast.Module:
    try:
        return ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError) as error:
        raise LookupError(f"{path} cannot be read.") from error


def _text(node: Any) -> str:
    """Like `ast.dump`, without the empty fields, in which versions of Python differ."""
    if isinstance(node, list):
        return f"[{','.join(filter(None, map(_text, node)))}]"
    if isinstance(node, ast.Constant):
        return ascii(node.value)
    if not isinstance(node, ast.AST):
        return ascii(node)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return ""
    fields = ((name, value) for name, value in ast.iter_fields(node) if name not in _IDLE)
    return f"{type(node).__name__}({','.join(f'{n}={_text(v)}' for n, v in fields if v)})"
