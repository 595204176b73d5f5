"""Imports and compiles the solvers without holding up a widget.

Neither can be cut into slices, so each runs on a thread while its job waits a moment at a time.
Where there are no threads there is nothing to compile either, and the import is simply made.
"""

import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from importlib import import_module
from threading import Thread
from typing import Any, TypeVar

from nbgames.engine.compiler import _BUILDING
from nbgames.engine.jobs import Job

_Result = TypeVar("_Result")
_WAIT = 0.01
_begun: dict[str, Future[Any]] = {}


def import_job(*modules: str) -> Job[None]:
    """Import these modules."""
    for name in modules:
        if name in _begun or name not in sys.modules:
            yield from once_job(name, partial(_import, name))


def background_job(task: Callable[[], _Result]) -> Job[_Result]:
    """A task that cannot be sliced, as a job."""
    return (yield from _wait_job(_begin(task)))


def _import(name: str) -> None:
    """Not while Numba is loading: two threads that import SciPy can each meet half of it."""
    with _BUILDING:
        import_module(name)


def once_job(name: str, task: Callable[[], object]) -> Job[None]:
    """A background task that is not begun again if its job is dropped, unless it failed."""
    if name not in _begun or (_begun[name].done() and _begun[name].exception()):
        _begun[name] = _begin(task)
    yield from _wait_job(_begun[name])


def _begin(task: Callable[[], _Result]) -> Future[_Result]:
    future: Future[_Result] = Future()

    def run() -> None:
        try:
            future.set_result(task())
        except Exception as error:
            future.set_exception(error)

    try:
        Thread(target=run).start()
    except RuntimeError:
        run()
    return future


def _wait_job(future: Future[_Result]) -> Job[_Result]:
    while not future.done():
        yield
        wait([future], _WAIT)
    return future.result()
