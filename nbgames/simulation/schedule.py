"""Shares a plan's games out in chunks, and adds them up in order.

So whatever has been added up when a run is interrupted is exactly a shorter run.
"""

import os
import warnings
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, Final, NamedTuple

from nbgames._checks import whole_number
from nbgames._progress import Progress
from nbgames.simulation.endless import Watchdog
from nbgames.simulation.plan import Chunk, Plan
from nbgames.simulation.remote import checked_executor, task_for, workers_of
from nbgames.simulation.tally import Tally

# In seconds
_CHUNK: Final = 0.06
_CHUNK_ELSEWHERE: Final = 0.3
_WORTH_THREADS: Final = 0.02
_WORTH_COMPILING: Final = 0.6


class Crew(NamedTuple):
    """Who is to do the work."""

    workers: int | None = None
    executor: Any = None

    @classmethod
    def checked(cls, workers: object, executor: object) -> "Crew":
        count = None if workers is None else whole_number("workers", workers, 1, 1024)
        return cls(count, checked_executor(executor))


class Run:
    """Plays a plan. `tally` always holds its first so many games."""

    #: The time that this process has spent on games that it could have compiled.
    _uncompiled_seconds = 0.0

    def __init__(
        self, plan: Plan, games: int, progress: Progress, watchdog: Watchdog | None = None
    ) -> None:
        self._watchdog = watchdog
        self.tally = Tally(plan.start.game.players)
        self._plan, self._games, self._progress = plan, games, progress
        self._last = (0, 0.0)  # The latest chunk's games and seconds.

    def finish(self, crew: Crew) -> Tally:
        """Play all the games."""
        plan, executor = self._plan, crew.executor
        if self._watchdog:
            self._watchdog.before(plan)
        if executor is not None:
            workers = crew.workers or workers_of(executor) or _cores()
            self._share(executor, task_for(plan, executor), workers, _CHUNK_ELSEWHERE)
        native = self._get_ready()
        play = partial(plan.play, native=native)
        workers = (crew.workers or _cores()) if native and plan.gains_from_threads else 1
        self._last = (min(self._last[0], 4), 0.0)
        while workers > 1 and self._left and (self._last[0] < 30 or self._is_nearly_done):
            self._play_here(play)
        if workers > 1 and self._left:
            pool = ThreadPoolExecutor(workers, thread_name_prefix="nbgames")
            try:
                self._share(pool, play, workers, _CHUNK, ours=True)
            finally:
                pool.shutdown(wait=False)
        while self._left:
            self._play_here(play)
        return self.tally

    @property
    def _left(self) -> int:
        return self._games - self.tally.played

    @property
    def _seconds_left(self) -> float:
        return self._left * self._last[1] / max(self._last[0], 1)

    @property
    def _is_nearly_done(self) -> bool:
        return self._seconds_left < _WORTH_THREADS

    def _get_ready(self) -> bool:
        """Compile, unless plain Python would finish sooner. Returns whether that was done."""
        rollouts, notes = self._plan.rollouts, self._plan.needs_notes
        if not rollouts.is_compilable or rollouts.ready(notes=notes):
            return rollouts.is_compilable
        while self._left and Run._uncompiled_seconds + self._seconds_left < _WORTH_COMPILING:
            self._play_here(partial(self._plan.play, native=False))
            Run._uncompiled_seconds += self._last[1]
            if self.tally.played < 5:  # Too few to judge by.
                self._last = (self._last[0], self._last[1] / 4)
        if not self._left:
            return False
        thread = rollouts.warm_up(notes=notes)
        while thread and thread.is_alive():
            thread.join(0.1)
            self._progress.show(self.tally.played, compiling=True)
        return rollouts.ready(notes=notes, wait=True)

    def _size(self, seconds: float, left: int) -> int:
        """How many games should take about this long. It grows warily."""
        games, took = self._last
        fitting = int(games * seconds / took) if took else games
        return max(1, min(fitting, 8 * games, self._plan.largest_chunk, left))

    def _play_here(self, play: Callable[[int, int], Chunk]) -> None:
        self._add(play(self.tally.played, self._size(_CHUNK, self._left)))

    def _add(self, chunk: Chunk) -> None:
        self.tally = self.tally.plus(chunk.tally)
        self._last = (chunk.tally.played, chunk.seconds)
        if self._watchdog:
            self._watchdog.after(self._plan, chunk)
        self._progress.show(self.tally.played)

    def _share(
        self,
        executor: Any,
        task: Callable[[int, int], Chunk],
        workers: int,
        seconds: float,
        *,
        ours: bool = False,
    ) -> None:
        """Keep an executor busy until the games are done, or until it fails."""
        waiting: deque[tuple[Future[Chunk], int]] = deque()
        sent, failure = self.tally.played, None
        try:
            while self._left:
                try:
                    while sent < self._games and len(waiting) < 3 * workers:
                        # Chunks shrink near the end, so that the workers finish together.
                        left = self._games - sent
                        share = self._size(seconds, left // (2 * workers))
                        size = max(share, self._size(seconds / 10, left))
                        waiting.append((executor.submit(task, sent, size), size))
                        sent += size
                    chunk = self._wait_for(waiting[0][0])
                except Exception as error:
                    failure = error
                    break
                waiting.popleft()
                self._add(chunk)
        finally:
            for future, _ in waiting:  # One by one, since Dask cannot cancel all at once.
                future.cancel()
        if failure is not None:
            self._take_over(failure, waiting[0][1] if waiting else 1, quietly=ours)

    def _wait_for(self, future: Future[Chunk]) -> Chunk:
        while True:
            try:
                future.exception(0.1)
            except TimeoutError:
                self._progress.show(self.tally.played)
            else:
                return future.result()

    def _take_over(self, error: BaseException, games: int, *, quietly: bool) -> None:
        """Play a failed chunk here. If the fault was in the user's code, it is raised now."""
        native = self._plan.rollouts.ready(notes=self._plan.needs_notes, wait=True)
        self._add(self._plan.play(self.tally.played, games, native=native))
        if not quietly:
            warnings.warn(
                f"The executor failed ({type(error).__name__}: {error}), so the rest of the games"
                " are being played here. The results are the same.",
                RuntimeWarning,
                stacklevel=6,
            )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
