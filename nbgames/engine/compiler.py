"""Compiles plain functions with Numba, if it is there. Importing this does not import Numba.

A function for `compiled` is written like a kernel (see `rules/kernel.py`), and runs unchanged
without Numba. It may call the methods of any `NamedTuple` that it is given, functions marked
`@shared`, and the helpers in `primitives.py`.

In Pyodide, compiling means loading what `webassembly.py` has ready, which needs no thread.
"""

import gc
import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from importlib import import_module
from threading import RLock, Thread
from typing import Any, Final, Generic, TypeVar

_Result = TypeVar("_Result")
#: Set this environment variable to 1 to run everything in plain Python.
SWITCH: Final = "NBGAMES_NO_NUMBA"
_IN_PYODIDE: Final = sys.platform == "emscripten"

#: Why this Numba was given up, if it was.
_failures: list[str] = []
_BUILDING = RLock()
if hasattr(os, "register_at_fork"):  # A process that is forked in mid-build would hang.
    os.register_at_fork(
        before=_BUILDING.acquire,
        after_in_parent=_BUILDING.release,
        after_in_child=_BUILDING._at_fork_reinit,  # type: ignore[attr-defined]
    )


@contextmanager
def _building() -> Iterator[None]:
    """One at a time, and with no collecting of garbage, on which Numba would spend much time."""
    with _BUILDING:
        collecting = gc.isenabled()
        gc.disable()
        try:
            yield
        finally:
            if collecting:
                gc.enable()


def can_compile() -> bool:
    """Whether compiled code will be used. The first call imports Numba, which takes a moment."""
    return not _switched_off() and (_IN_PYODIDE or _numba_works()) and not _failures


def _switched_off() -> bool:
    return os.environ.get(SWITCH, "") not in ("", "0")


@cache
def _numba_works() -> bool:
    try:
        with _building():
            numba = import_module("numba")
    except Exception:  # A Numba that does not suit NumPy or the system fails in many ways.
        return False
    if numba.config.DISABLE_JIT:
        return False
    with _building():
        try:
            import_module("nbgames.engine.native")
        except Exception as error:
            _give_up(error)
    return True


def _give_up(error: Exception) -> None:
    """The engine leans on names that are private to Numba, which a later one may move."""
    _failures.append(f"{type(error).__name__}: {error}".splitlines()[0][:120])
    if len(_failures) == 1:
        warnings.warn(
            f"nbgames cannot use this version of Numba ({_failures[0]}), so it gives the same"
            " answers more slowly. Upgrading nbgames may mend that.",
            stacklevel=2,
        )


def _blames_source(error: Exception) -> bool:
    """Warns, if Numba refused one line. That is no reason to give up compiling other functions."""
    for path, line in re.findall(r"During: .* at (.+) \((\d+)\)", str(error)):
        if "numba" not in re.split(r"[/\\]", path):
            warnings.warn(
                f"Numba cannot compile line {line} of {path}, so this runs more slowly, in plain"
                " Python. nbgames/rules/kernel.py says what compiled rules may use.",
                stacklevel=2,
            )
            return True
    return False


def numbers(values: Iterable[int], *, native: bool = True) -> Any:
    """Whole numbers for a function to read and change: an int64 array if compiled, else a list."""
    return _int64s(list(values)) if native and can_compile() else list(values)


def zeros(count: int, native: bool) -> Any:
    """Room for a function's answers: an int64 array if it is to run compiled, else a list."""
    import numpy as np

    return np.zeros(count, dtype=np.int64) if native else [0] * count


def _int64s(values: Sequence[int]) -> Any:
    import numpy as np

    return np.array(values, dtype=np.int64)


class Compiled(Generic[_Result]):
    """A function that is compiled on its first call, once for each kind of arguments.

    Arguments are ints, floats, bools, C-ordered NumPy arrays, and `NamedTuple`s of those (where a
    flat tuple becomes an int64 array). Compiled, it releases the GIL, and checks no index.
    """

    def __init__(self, function: Callable[..., _Result]) -> None:
        self.plain = function
        self._versions: dict[object, Callable[..., _Result] | None] = {}
        self._warming: dict[object, Thread] = {}

    def __call__(self, *arguments: Any) -> _Result:
        if not can_compile():
            return _on_lists(self.plain, *arguments) if _failures else self.plain(*arguments)
        return self.prepare(*arguments)(*as_arrays(arguments))

    def prepare(self, *arguments: Any) -> Callable[..., _Result]:
        """Compile for arguments like these, or load that from the cache, without running it."""
        kind = tuple(map(_kind, arguments))
        if kind not in self._versions and _IN_PYODIDE:
            from nbgames.engine.webassembly import load

            self._versions[kind] = load(self.plain, as_arrays(arguments))
        elif kind not in self._versions:
            with _building():
                if kind not in self._versions and not _failures:
                    given = as_arrays(arguments)
                    try:
                        build = import_module("nbgames.engine.native").build
                        self._versions[kind] = build(self.plain, given)
                    except Exception as error:
                        if _blames_source(error):
                            self._versions[kind] = None
                        else:
                            _give_up(error)
        return self._versions.get(kind) or partial(_on_lists, self.plain)

    def warm_up(self, *arguments: Any) -> Thread | None:
        """Begin to `prepare` in a thread, if there are threads and that has not begun already."""
        kind = tuple(map(_kind, arguments))
        if kind not in self._warming and not _switched_off() and not _IN_PYODIDE:
            # Not a daemon: Python can crash if it exits in the middle of compiling.
            thread = Thread(target=lambda: can_compile() and self.prepare(*arguments))
            try:
                thread.start()
            except RuntimeError:
                return None
            self._warming[kind] = thread
        return self._warming.get(kind)

    def wait_until_ready(self, *arguments: Any) -> bool:
        """`prepare`, so that an interrupt does no harm. False if it will run in plain Python."""
        thread = self.warm_up(*arguments)
        while thread and thread.is_alive():
            thread.join(0.1)
        if can_compile():
            self.prepare(*arguments)
        return self.is_ready(*arguments)

    def is_ready(self, *arguments: Any) -> bool:
        """Whether a call with arguments like these would run compiled, and start at once."""
        if _switched_off():
            return False
        if _IN_PYODIDE:
            self.prepare(*arguments)
        return self._versions.get(tuple(map(_kind, arguments))) is not None


def compiled(function: Callable[..., _Result]) -> Compiled[_Result]:
    """Decorate a function that makes no arrays, lists or dicts of its own."""
    return Compiled(function)


def _on_lists(function: Callable[..., _Result], *arguments: Any) -> _Result:
    """Runs plainly on arguments that were made for compiled code, whose int64s would overflow."""
    copies = []

    def listed(value: Any) -> Any:
        if hasattr(value, "_fields"):
            return type(value)._make(map(listed, value))
        if getattr(value, "ndim", 0) != 1:
            return value
        copies.append((value, value.tolist()))
        return copies[-1][1]

    result = function(*map(listed, arguments))
    for array, copy in copies:
        if array.flags.writeable:
            array[:] = copy
    return result


def _kind(value: Any) -> object:
    if hasattr(value, "_fields"):
        return type(value), *[_kind(field) for field in value if type(field) not in (int, tuple)]
    if hasattr(value, "flags"):
        return value.dtype, value.ndim, value.flags.c_contiguous, value.flags.writeable
    return type(value)


def as_arrays(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    """The arguments as compiled code takes them, with an array for each flat tuple."""
    return tuple(map(_native, arguments))


def _native(value: Any) -> Any:
    if hasattr(value, "_fields"):
        return type(value)._make([f if type(f) is int else _native(f) for f in value])
    return _array(_Same(value)) if type(value) is tuple else value


class _Same:
    """Compares a table by identity, since hashing a long one at every call would be slow."""

    def __init__(self, table: tuple[int, ...]) -> None:
        self.table = table

    def __hash__(self) -> int:
        return id(self.table)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self.table is other.table


@lru_cache(maxsize=64)
def _array(same: _Same) -> Any:
    return _int64s(same.table)
