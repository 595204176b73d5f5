"""Shows a slip at the user's own line, and leaves the library's lines out.

An error keeps its type. One that may be a fault of nbgames keeps its whole traceback, as does
every error if the environment variable `NBGAMES_TRACEBACKS` is set.
"""

import inspect
import linecache
import os
import re
import sys
from collections.abc import Callable, Iterator
from functools import cached_property, wraps
from opcode import opmap
from types import CodeType, TracebackType
from typing import Any, TypeVar, cast

from nbgames._checks import did_you_mean, listed, shown

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Class = TypeVar("_Class", bound=type)

#: An error that is known to be a slip has this attribute: where to look, or else "".
_MARK = "_nbgames_slip"


def brief(function: _Function) -> _Function:
    """For whatever a user calls: a slip's traceback keeps only the user's own lines."""

    @wraps(function)
    def call(*values: Any, **named: Any) -> Any:
        try:
            return function(*values, **named)
        except Exception as error:
            if isinstance(error, TypeError) and len(list(_entries(error))) == 1:
                _explain_arguments(error, function, values, named)
            if _is_slip(error) and not os.environ.get("NBGAMES_TRACEBACKS"):
                _shorten(error)
            raise  # Unlike `raise error`, this does not add the present line.

    return cast(_Function, call)


def brief_methods(cls: _Class) -> _Class:
    """`brief`, for a class's constructor and its public methods and properties."""
    for name, member in list(vars(cls).items()):
        if name[0] == "_" and name not in ("__init__", "__getitem__"):
            continue
        if inspect.isfunction(member):
            setattr(cls, name, brief(member))
        elif isinstance(member, property) and member.fget:
            setattr(cls, name, member.getter(brief(member.fget)))
        elif isinstance(member, cached_property):
            member.func = brief(member.func)
    return cls


def pointed(error: Exception, function: Any, pattern: str = r"\breturn\b") -> Exception:
    """An error about a user's function that is not running, with a note of where to look."""
    if not vars(error).get(_MARK) and not _own_entries(error):
        vars(error)[_MARK] = place = place_in(function, pattern)
        if place:
            error.add_note(place)
    return error


def place_in(function: Any, pattern: str) -> str:
    """A sentence that points at a function's one line with this pattern, or else at its first."""
    code = getattr(getattr(function, "func", function), "__code__", None)
    if not isinstance(code, CodeType):
        return ""
    numbers = {number for _, _, number in code.co_lines() if number} - {code.co_firstlineno}
    found = [n for n in numbers if re.search(pattern, linecache.getline(code.co_filename, n))]
    return _place(code, found[0] if len(found) == 1 else code.co_firstlineno)


def explained(error: Exception) -> str:
    """An error in a line or two, for a widget, which has no traceback to show."""
    own = [entry for link in _chain(error) for entry in _own_entries(link)]
    is_ours = isinstance(error, ValueError | OSError) and (not own or _is_deliberate(error))
    text = str(error) if is_ours else f"That did not work ({type(error).__name__}: {error})."
    place = _place(own[-1].tb_frame.f_code, own[-1].tb_lineno) if own else vars(error).get(_MARK)
    return f"{text} {place}" if place else text


def _place(code: CodeType, number: int) -> str:
    source = linecache.getline(code.co_filename, number).strip()[:120]
    name = "" if code.co_name.startswith("<") else f", in {code.co_name}"
    return f"Look at line {number}{name}" + (f": {source}" if source else ".")


def _chain(error: BaseException) -> list[BaseException]:
    """An error, and those that Python would show with it."""
    links = [error]
    for link in links:  # The list grows as it is read.
        earlier = link.__cause__ if link.__suppress_context__ else link.__context__
        if earlier is not None and not any(earlier is seen for seen in links):
            links.append(earlier)
    return links


def _entries(error: BaseException) -> Iterator[TracebackType]:
    entry = error.__traceback__
    while entry:
        yield entry
        entry = entry.tb_next


def _home(entry: TracebackType) -> str:
    return str(entry.tb_frame.f_globals.get("__name__")).partition(".")[0]


def _own_entries(error: BaseException) -> list[TracebackType]:
    """The lines that are not in nbgames, in Python's library or in an installed package."""
    return [
        entry
        for entry in _entries(error)
        if _home(entry) not in sys.stdlib_module_names
        and _home(entry) != "nbgames"
        and "-packages" not in entry.tb_frame.f_code.co_filename
    ]


def _is_deliberate(error: BaseException) -> bool:
    """Whether it came from a `raise` in nbgames."""
    return any(
        _home(last) == "nbgames"
        and last.tb_frame.f_code.co_code[last.tb_lasti] == opmap["RAISE_VARARGS"]
        for last in list(_entries(error))[-1:]
    )


def _is_slip(error: BaseException) -> bool:
    return _MARK in vars(error) or _is_deliberate(error) or any(map(_own_entries, _chain(error)))


def _shorten(error: BaseException) -> None:
    vars(error).setdefault(_MARK, "")
    for link in _chain(error):
        kept = None
        for entry in reversed(_own_entries(link)):
            kept = TracebackType(kept, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
        link.__traceback__ = kept


def _explain_arguments(
    error: TypeError, function: Any, values: tuple[Any, ...], named: dict[str, Any]
) -> None:
    """Rewords Python's refusal of the arguments that a function was given."""
    if _MARK in vars(error):
        return
    vars(error)[_MARK] = ""
    parameters = inspect.signature(function).parameters
    names = [name for name in parameters if name != "self"]
    room = sum(each.kind is not each.KEYWORD_ONLY for each in parameters.values())
    title = function.__qualname__.removesuffix(".__init__")
    title = title if "." in title else f"nb.{title}"
    takes = f" It takes {listed((f'{name}=' for name in names), 'and') or 'nothing'}."
    if any(each.kind in (each.VAR_KEYWORD, each.VAR_POSITIONAL) for each in parameters.values()):
        return
    if unknown := [name for name in named if name not in names]:
        hint = did_you_mean(unknown[0], names)
        error.args = (f"{title} has no option {unknown[0]!r}.{hint}{takes}",)
    elif len(values) > room:
        extra = shown(values[room])
        error.args = (f"{title} does not know what {extra} is for, so say it by name.{takes}",)
    else:
        error.args = (f"{error}.{takes}",)
