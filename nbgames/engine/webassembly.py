"""Runs compiled functions in Pyodide, which has no Numba, from the modules in `wasm/`.

`python -m wasm.build` makes those from the same Python. A module's name holds the fingerprint of
its source, so rules that differ in any way find none, and run in plain Python.

A module is a shared library that works on Python's own memory. Its one function takes the address
of some 64-bit words: room for the result, and then the arguments as Numba flattens them.
"""

import struct
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Final

from nbgames.engine.fingerprints import fingerprint

FOLDER: Final = Path(__file__).with_name("wasm")
#: What a module's function returns, to say what it left in the first word.
FAILED, NOTHING, WHOLE, REAL = range(4)
#: Raise this with any change to how a module is called.
_CONVENTION: Final = 1
_UNLOADABLE: Final = (
    "The compiled rules would not load, so answers are the same but far slower. Reload the page."
)

#: The calls that found no module that works, and so ran in plain Python.
missed: list[str] = []


def module_name(function: Any, arguments: tuple[Any, ...]) -> str:
    """For a function on arguments like these. LookupError if there can be no such module."""
    classes = list(dict.fromkeys(classes_in(arguments)))
    about = f"{_CONVENTION} {', '.join(map(_shape, arguments))}"
    words = [function.__name__, *(kind.__name__ for kind in classes)]
    return "-".join([*(word.strip("_") for word in words), fingerprint(function, classes, about)])


def entry_of(name: str) -> str:
    """The name of a module's function."""
    return f"nbgames_{name.rpartition('-')[2]}"


def classes_in(values: tuple[Any, ...]) -> Iterator[type]:
    """The classes of the `NamedTuple`s among these values, and of those inside them."""
    for value in values:
        if hasattr(value, "_fields"):
            yield type(value)
            yield from classes_in(value)


def load(function: Any, arguments: tuple[Any, ...]) -> Callable[..., Any] | None:
    """The function, compiled for arguments of just these types, if there is such a module."""
    path = None
    try:
        name = module_name(function, arguments)
        path = (FOLDER / f"{name}.wasm").resolve(strict=True)
        import ctypes

        entry = ctypes.CDLL(str(path))[entry_of(name)]
    except (AttributeError, ImportError, LookupError, OSError) as error:
        missed.append(f"{function.__name__}: {error}")
        if path:
            warnings.warn(_UNLOADABLE, RuntimeWarning, stacklevel=1)
        return None
    layout = "".join("d" if isinstance(word, float) else "q" for word in _words(arguments, []))
    packer = struct.Struct(f"<8x{layout}")
    block = ctypes.create_string_buffer(packer.size)

    def call(*given: Any) -> Any:
        packer.pack_into(block, 0, *_words(given, []))
        left = entry(block)
        if left == FAILED:
            raise RuntimeError(f"The compiled {function.__name__} failed.")
        return None if left == NOTHING else struct.unpack_from("qd"[left == REAL], block)[0]

    return call


def _shape(value: Any) -> str:
    if hasattr(value, "_fields"):
        fields = (f"{name}: {_shape(field)}" for name, field in value._asdict().items())
        return f"{type(value).__qualname__}({', '.join(fields)})"
    if type(value) in (bool, int, float):
        return type(value).__name__
    if getattr(value, "ndim", 0) == 1 and value.flags.c_contiguous:
        return f"{value.dtype.str}[]"
    raise LookupError(f"WebAssembly is not given any {type(value).__name__}.")


def _words(values: tuple[Any, ...], words: list[Any]) -> list[Any]:
    for value in values:
        if isinstance(value, int | float):
            words.append(value)
        elif isinstance(value, tuple):
            _words(value, words)
        else:
            size, step = len(value), value.itemsize
            words += 0, 0, size, step, value.ctypes.data, size, step
    return words
