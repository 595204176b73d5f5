"""Luck that does not come from the seed: borrowing Python's own, and suspecting it in a game."""

import dis
import random
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import groupby, islice
from threading import RLock
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any, Final

from nbgames.probability.functions import codes_in
from nbgames.probability.slips import warn

#: Matches a line of source that draws luck.
LUCKY_LINE: Final = r"rand|shuffle|choices?\(|secrets|\.(roll|pick)\("

_LUCKY_NAMES: Final = {"random", "randint", "randrange", "shuffle", "secrets", "urandom"}
_PLAIN_HOMES: Final = {"builtins", "collections", "fractions", "itertools", "math", "operator"}
_MOST_REACHED: Final = 2_000
_SHARED_GENERATORS = RLock()


@contextmanager
def borrowed_luck(seed: int | None = None) -> Iterator[None]:
    """Use `random` and `numpy.random`, perhaps from a seed, and then put them back as they were."""
    with _SHARED_GENERATORS:
        modules = [(random.getstate, random.setstate, random.seed)]
        if numpy := sys.modules.get("numpy.random"):
            modules.append((numpy.get_state, numpy.set_state, numpy.seed))
        before = [get() for get, _, _ in modules]
        for _, _, begin in modules if seed is not None else ():
            begin(seed)
        try:
            yield
        finally:
            for (_, put, _), state in zip(modules, before, strict=True):
                put(state)


class Referee:
    """Says when a game's rules are to be asked the same thing again, to see if they agree.

    `after_roll` and `after_move` may print or keep a log, so they are asked again only if their
    code could reach some luck. `chances` and `moves` only answer, so any are, now and then.
    """

    def __init__(self, game: object) -> None:
        methods = ("setup", "chances", "moves", "after_roll", "after_move")
        self.suspects = {name for name in methods if _may_have_luck(game, name)}
        #: The method that has given two answers, if any has.
        self.caught = ""
        #: A warning about what `chances` returned, to be given if it turns out to have no luck.
        self.doubt = ""
        self._calls: Counter[str] = Counter()
        if outsider := _outsider([getattr(game, name, None) for name in methods]):
            warn(
                f"{type(game).__name__} changes `{outsider}`, which is outside the game, so each "
                f"game goes on from the last. Keep it in now.{outsider}, starting in setup(now)."
            )

    def repeats(self, method: str) -> int:
        """How many more times to make this call. "moves" stands for `chances` too."""
        is_question = method == "moves"
        is_suspect = method in self.suspects or (is_question and "chances" in self.suspects)
        if not (is_suspect or is_question):
            return 0
        self._calls[method] = calls = self._calls[method] + 1
        if is_suspect and calls <= 2_000 and not self.caught:
            return 24 if calls <= 8 else 1
        return int(calls <= 8 or calls % 61 == 0)  # A prime, so as not to keep step with turns.


def _outsider(methods: list[Any]) -> str:
    """A global that one line sets or adds to, and another line reads. A mere tally is not read."""
    changed, read = set[str](), set[str]()
    for code in filter(None, (getattr(method, "__code__", None) for method in methods)):
        lines = groupby(dis.get_instructions(code), lambda s: s.positions and s.positions.lineno)
        for _, line in lines:
            steps = list(line)
            loaded = [step.argval for step in steps if step.opname == "LOAD_GLOBAL"]
            stored = {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
            if steps[0].opname == "LOAD_GLOBAL" and any(s.argrepr in ("+=", "-=") for s in steps):
                stored.add(steps[0].argval)
            changed |= stored
            read |= set(loaded) - stored
    return min(changed & read, default="")


def _may_have_luck(game: object, method: str) -> bool:
    """Whether a method, or a function that it calls, names anything but plain data and sums."""
    reached: list[Any] = [getattr(game, method, None)]
    names, homes = set[str](), set[str]()
    for value in islice(reached, _MOST_REACHED):  # The list grows as it is read.
        value = getattr(value, "__func__", value)
        home = _home_of(value)
        if not isinstance(value, FunctionType) or home in ("nbgames", *sys.stdlib_module_names):
            homes.add("an iterator" if isinstance(value, Iterator) else home)
            inside = value.values() if isinstance(value, dict) else value
            if isinstance(value, dict | list | tuple):
                reached += islice(inside, 12)
            continue
        own = {name for code in codes_in(value.__code__) for name in code.co_names}
        found = [getattr(type(game), name, None) for name in own]
        found += [*map(value.__globals__.get, own), *map(vars(game).get, own)]
        for cell in value.__closure__ or ():
            with suppress(ValueError):
                found.append(cell.cell_contents)
        if "super" in own:
            found += [vars(base).get(name) for base in type(game).__mro__ for name in own]
        names |= own
        known = {*map(id, reached), *map(id, type(game).__mro__)}
        reached += {id(each): each for each in found if id(each) not in known}.values()
    rolls = "nbgames" in homes and not names.isdisjoint({"roll", "pick", "draw"})
    return rolls or bool(names & _LUCKY_NAMES or homes - _PLAIN_HOMES - {"nbgames"})


def _home_of(value: Any) -> str:
    """The package that a thing comes from. A method comes from where its object does."""
    value = value.__self__ if isinstance(value, BuiltinFunctionType) else value
    if isinstance(value, ModuleType):
        return value.__name__.partition(".")[0]
    home = getattr(value, "__module__", None) or type(value).__module__
    return str(home).partition(".")[0]
