"""What an experiment has counted, in memory that hardly grows with the number of trials."""

from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace

import numpy as np

from nbgames.experiments.trials import Positions

MOST_TRIALS = 100_000_000
MOST_GROUPS = 300

#: The numbers of trials at which a running figure is kept: all up to 100, then 60 a decade.
MARKS = (*range(1, 100), *(round(10 ** (k / 60)) for k in range(120, 481)))


@dataclass(frozen=True, eq=False)
class Stretch:
    """The trials between two points of the running chart, and how many there were by its end."""

    end: int
    counts: Mapping[int, int]


class Counts:
    """Counts by position, and enough of their order to draw any running frequency."""

    def __init__(self) -> None:
        self.total = 0
        self.counts: Counter[int] = Counter()
        self.latest: deque[int] = deque(maxlen=12)
        self.closed: list[Stretch] = []
        self.open: Counter[int] = Counter()
        self._score: Callable[[int], float] | None = None
        self._sums: list[float] = []

    def plus(self, positions: Positions | Sequence[int]) -> "Counts":
        """A copy with these trials added."""
        more = Counts()
        vars(more).update({name: copy(value) for name, value in vars(self).items()})
        more.add(positions)
        return more

    def add(self, positions: Positions | Sequence[int]) -> None:
        """Trials in the order in which they happened."""
        rest = np.asarray(positions, dtype=np.intp)
        self.latest.extend(rest[-12:].tolist())
        while len(rest):
            place = bisect_right(MARKS, self.total)
            room = MARKS[place] - self.total if place < len(MARKS) else len(rest)
            values, counts = np.unique(rest[:room], return_counts=True)
            self._count(dict(zip(values.tolist(), counts.tolist(), strict=True)), room <= len(rest))
            rest = rest[room:]

    def add_tally(self, counts: Mapping[int, int], *, close: bool = True) -> None:
        """Trials whose order is not known."""
        if any(counts.values()):
            self._count(counts, close)

    def _count(self, counts: Mapping[int, int], close: bool) -> None:
        self.total += sum(counts.values())
        self.counts.update(counts)
        self.open.update(counts)
        if close:
            self.closed.append(Stretch(self.total, self.open))
            self.open = Counter()

    def running(self, score: Callable[[int], float]) -> list[tuple[int, float]]:
        """(trials so far, mean score so far), ending with the latest."""
        if score is not self._score:
            self._score, self._sums = score, [0.0]

        def gain(counts: Mapping[int, int]) -> float:
            return sum(score(position) * count for position, count in counts.items())

        for stretch in self.closed[len(self._sums) - 1 :]:
            self._sums.append(self._sums[-1] + gain(stretch.counts))
        points = [(c.end, s / c.end) for c, s in zip(self.closed, self._sums[1:], strict=True)]
        if self.open:
            points.append((self.total, (self._sums[-1] + gain(self.open)) / self.total))
        return points


@dataclass(frozen=True)
class Group:
    """One row of the class's grid. `order` has the same trials one by one, if that is known."""

    name: str = ""
    counts: Mapping[int, int] = field(default_factory=dict)
    order: Sequence[int] = ()

    @classmethod
    def of(cls, name: str, order: Sequence[int]) -> "Group":
        return cls(name, Counter(order), tuple(order))

    @property
    def total(self) -> int:
        return sum(self.counts.values())


@dataclass(frozen=True)
class RealData:
    """Results from real dice: groups' totals, and single trials. Each change makes a new one."""

    groups: tuple[Group, ...] = ()
    singles: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if len(self.groups) > MOST_GROUPS:
            raise ValueError(f"The grid can have {MOST_GROUPS} rows. Add some of them together.")
        if len(self.singles) + sum(group.total for group in self.groups) > MOST_TRIALS:
            raise ValueError(f"That makes more than {MOST_TRIALS:,} results. Is a number mistyped?")

    def with_group(self, row: int, group: Group) -> "RealData":
        """With this row replaced, or added if it is just past the end."""
        return replace(self, groups=(*self.groups[:row], group, *self.groups[row + 1 :]))

    def record(self) -> Counts:
        """All of it, counted: the groups from the top, then the single trials."""
        record = Counts()
        for group in self.groups:
            if group.order:
                record.add(group.order)
            else:
                record.add_tally(group.counts)
        record.latest.clear()
        record.add(self.singles)
        return record
