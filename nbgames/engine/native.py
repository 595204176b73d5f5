"""Hands plain functions to Numba, and keeps what it compiles on disk."""

import hashlib
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any, cast

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaError
from numba.core.runtime import rtsys

from nbgames._cache import cache_folder
from nbgames.engine import intrinsics, seals
from nbgames.engine.methods import fragment_of, teach_shared
from nbgames.engine.webassembly import classes_in
from nbgames.rules import kernel

_owners: list[object] = []  # The machine code lives as long as they do.


def build(function: Any, arguments: tuple[Any, ...]) -> Callable[..., Any]:
    """The function, compiled for arguments of just these types."""
    teach_shared()
    kinds = tuple(map(numba.typeof, arguments))
    modules = {function.__module__, kernel.__name__, intrinsics.__name__}
    modules |= {kind.__module__ for kind in classes_in(arguments)}
    used = [value for name in modules for value in vars(sys.modules.get(name, sys)).values()]
    modules |= {one.__module__ for one in kernel.SHARED if any(one is value for value in used)}
    options = {"nogil": True, "error_model": "numpy", "_nrt": False}
    options["no_cfunc_wrapper"] = True
    try:
        name = _cache_name(function, kinds, modules)
        return _compile(_renamed(function, name), kinds, options, keep=True)
    except NumbaError:
        raise
    except Exception:  # There is no source to watch, or nowhere to write.
        return _compile(function, kinds, options, keep=False)


def unoptimised(function: Any, arguments: tuple[Any, ...]) -> Any:
    """Numba's result for such a call, before it is fitted to any one machine."""
    teach_shared()
    with global_compiler_lock:
        fragment = fragment_of(function, tuple(map(numba.typeof, arguments)))
        fragment.library.finalize()
    return fragment


def _compile(function: Any, kinds: Any, options: Any, *, keep: bool) -> Callable[..., Any]:
    dispatcher = numba.jit(nopython=True, **options)(function)
    if keep:
        usual = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = usual or str(cache_folder() / "compiled")
        try:
            dispatcher.enable_caching()
        finally:
            numba.config.CACHE_DIR = usual
        folder = Path(dispatcher.stats.cache_path)
        seals.remove_unsound(folder, function.__name__)
        try:
            loaded = _load(dispatcher, kinds, whole_compiler=options["_nrt"])
        except Exception:  # Whatever is wrong with the files, they are written anew.
            loaded = dispatcher._cache.flush()
        if loaded:
            _owners.append(loaded)
            return cast("Callable[..., Any]", loaded.entry_point)
    # The entry point is called directly: the dispatcher would work out the types at every call.
    entry: Callable[..., Any] = dispatcher.compile(kinds)
    _owners.append(dispatcher)
    if keep:
        seals.seal(folder, function.__name__)
    return entry


def _load(dispatcher: Any, kinds: Any, *, whole_compiler: bool) -> Any:
    """What the cache holds. Numba's usual way spends half a second importing its whole compiler."""
    usual = dispatcher._cache.load_overload
    load = usual if whole_compiler else getattr(dispatcher._cache, "_load_overload", usual)
    with global_compiler_lock:
        rtsys.initialize(dispatcher.targetctx)
        return load(kinds, dispatcher.targetctx)


def _cache_name(function: Any, kinds: Any, modules: set[str]) -> str:
    """Numba watches only the function's own file, so the name must change with all the rest.

    Each signature has a name of its own too, since processes that compile different ones at the
    same moment would otherwise write to one file.
    """
    folders = sorted({Path(str(sys.modules[name].__file__)).parent for name in modules})
    digest = hashlib.sha256(repr([kinds, numba.__version__, *map(_source_of, folders)]).encode())
    return f"{function.__name__}_{digest.hexdigest()[:16]}"


@cache
def _source_of(folder: Path) -> str:
    paths = sorted(folder.glob("*.py"))
    digest = hashlib.sha256(b"\0".join(path.read_bytes() for path in paths)).hexdigest()
    changed = [max(stat.st_mtime, stat.st_ctime) for stat in map(Path.stat, paths)]
    if not paths or max(changed) > kernel.LOADED_AT:  # As after an upgrade under a live kernel.
        raise OSError(f"The code that is running may not be the code in {folder}.")
    return digest


def _renamed(function: FunctionType, name: str) -> FunctionType:
    twin = FunctionType(function.__code__, function.__globals__, name, None, function.__closure__)
    twin.__qualname__ = name
    return twin
