"""Long work in slices: a job is a generator that yields now and then, and returns its result."""

from collections.abc import Generator
from math import inf
from time import perf_counter
from typing import Generic, TypeAlias, TypeVar

from nbgames._stopping import give_a_chance

_Result = TypeVar("_Result")
Job: TypeAlias = Generator[None, None, _Result]

#: About how long a job works between yields, in seconds.
SLICE = 0.02


class Task(Generic[_Result]):
    """A job under way. One that raises is `done`, with no `result`, and is not tried again."""

    result: _Result

    def __init__(self, job: Generator[object, None, _Result]) -> None:
        self._job, self.done = job, False

    def run(self, seconds: float = 0.0) -> bool:
        """Work up to the job's first yield after this long. Returns whether it is done."""
        until = perf_counter() + seconds
        while not self.done:
            try:
                next(self._job)
            except StopIteration as end:
                self.result, self.done = end.value, True
            except BaseException:
                self.done = True
                raise
            give_a_chance()
            if perf_counter() >= until:
                break
        return self.done


def finish(job: Generator[object, None, _Result]) -> _Result:
    """Run a job to its end."""
    task = Task(job)
    task.run(inf)
    return task.result
