"""A count with no upper limit, such as a wait or the length of a game."""

import math
from collections.abc import Callable
from itertools import groupby
from typing import Any

from nbgames._checks import as_whole
from nbgames.probability.distribution import Distribution
from nbgames.probability.events import as_change, as_test
from nbgames.probability.far_waits import far_changes
from nbgames.probability.weights import merged


class Endless(Distribution):
    """Any count can be looked up. An event's chance is exact only if the event settles."""

    #: The last count whose chance can be given as a fraction.
    _most_exact = 0

    def _between(self, first: int, last: float, exact: bool = False) -> Any:
        """The chance of a count from `first` to `last`, which may be infinite."""
        raise NotImplementedError

    def _reach(self, left: float) -> int:
        """The count after which less than this chance is left, or the last that can be listed."""
        raise NotImplementedError

    def _through(self, function: Callable[[int], Any], *events: Any) -> dict[Any, Any]:
        """The chance of each value of a function of these events: exact, if they settle."""
        endless = self._is_endless()
        reach = max(self._reach(1e-300), 5_000 * endless)
        starts = [(x, next(run)) for x, run in groupby(range(1, reach + 1), function)]
        values, firsts = zip(*starts, strict=True)
        far = [function(n) for event in events if endless for n in far_changes(event, reach)]
        exact = not far and firsts[-1] <= min((reach + 1) // 2, self._most_exact)
        runs = zip(values, firsts, (*firsts[1:], math.inf), strict=True)
        chances = merged((x, self._between(first, stop - 1, exact)) for x, first, stop in runs)
        if exact or len(chances) > 1_000:
            return chances
        return {x: chances.get(x) or math.ulp(0) for x in merged((x, 0) for x in (*chances, *far))}

    def chance(self, event: Any, *, given: Any = None) -> Any:
        """The chance of an event, perhaps given another: `wait.chance(lambda n: n > 10)`."""
        test = as_test(event, self._weights)
        if given is None and as_whole(event) is not None:
            return self[event]
        known = as_test(given, self._weights) if given is not None else lambda _: True
        cases = Distribution(self._through(lambda n: (known(n), test(n)), event, given))
        _check_known(cases.chance(lambda is_known, _: is_known))
        return cases.chance(lambda _, holds: holds, given=lambda is_known, _: is_known)

    def map(self, change: Any, *, label: str = "outcome") -> Any:
        """The distribution of a function of the count."""
        return Distribution(self._through(as_change(change), change), label=label)

    def given(self, event: Any) -> Any:
        """The distribution of the count once you know that an event has happened."""
        test = as_test(event, self._weights)
        kept = Distribution(self._through(lambda n: n * test(n), event), label=self._label)
        _check_known(kept.chance(lambda n: n > 0))
        return kept.given(lambda n: n > 0)


def _check_known(chance: Any) -> None:
    if isinstance(chance, float) and chance < 1e-280:
        raise ValueError("That is too unlikely to work with. Try a smaller number.")
