"""The teacher's widget that makes one data set of a whole class's experiments."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from nbgames._checks import switch
from nbgames.classroom import share
from nbgames.classroom.folders import Watch, as_path
from nbgames.classroom.pooling import Pooled, Report
from nbgames.drawing.markup import el, join
from nbgames.engine.jobs import Task
from nbgames.experiments.horse_race import RaceTrials
from nbgames.experiments.subjects import trials_of
from nbgames.files import atomic, grids
from nbgames.probability.distribution import Distribution
from nbgames.widgets.base import controls
from nbgames.widgets.base.panel import Panel, uploaded
from nbgames.widgets.classroom import inbox
from nbgames.widgets.classroom.pool_view import PoolView

if TYPE_CHECKING:
    import pandas as pd

_MOST_OFFERED = 60
#: Seconds that the cell spends on the theory. What is left is done while the widget is in use.
_PATIENCE = 1.5
_Path = str | os.PathLike[str]


class Pool(Panel):
    """A class's results: a dot for each pupil, and all of them together against the theory.

    Args:
        subject: The same as the pupils gave to `nb.Experiment`; so are `measure` and `bots`.
        folder: A shared folder to watch: the one that the pupils gave as `share=`.
        outcome: The dots show each pupil's share of this outcome, at first.
        reveal: Whether the theory shows from the start.
        file: A file in which the pool keeps itself, and from which it is reopened.
        title: Replaces the heading.
    """

    _kind = "pool"
    _styles = ("inbox", "widths")

    def __init__(
        self,
        subject: Any = "die",
        folder: _Path | None = None,
        *,
        outcome: Any = None,
        reveal: bool = True,
        file: _Path | None = None,
        measure: str | None = None,
        bots: Any = None,
        title: str | None = None,
    ) -> None:
        self._trials = trials_of(subject, measure=measure, bots=bots, title=title)
        self._pool = Pooled(self._trials)
        self._focus = self._usual_focus() if outcome is None else self._trials.position(outcome)
        self._reveal = switch("reveal", reveal)
        self._theory: Distribution | None = None
        self._solving: Task[Distribution | None] | None = Task(self._trials.theory_job())
        self._solve(_PATIENCE)
        self._refused: list[str] = []
        self._news = ""
        self._drawn: tuple[object, PoolView, Markup] | None = None
        self._file = None if file is None else as_path(file)
        if self._file and self._file.exists():
            self._pool.reopen(self._file.name, grids.read_bytes(self._file))
        self._watch = None if folder is None else Watch(folder, share.FILE_ENDING, self._found)
        self._collect()
        super().__init__(f"Pool: {self._trials.title}")

    @property
    def pooled(self) -> Distribution:
        """All the results together. Its chances and its mean are `Estimate`s."""
        self._look()
        return self._pool.total()

    @property
    def pupils(self) -> dict[str, Distribution]:
        """Each pupil's own results."""
        self._look()
        return {name: self._trials.observed(r.counts) for name, r in self._pool.counting()}

    @property
    def problems(self) -> list[str]:
        """Each code or file that was left out, and why."""
        self._look()
        return self._problems()

    def add(self, text: str) -> None:
        """Take every share code in some text, such as a whole chat."""
        with self._changing():
            self._hear(self._pool.paste(text))

    def read(self, path: _Path) -> None:
        """Take a file: rolls or tallies (CSV, xlsx), anything with codes, or a saved pool."""
        data = grids.read_bytes(path)
        with self._changing():
            self._hear(self._pool.read(Path(path).name, data, str(as_path(path))))

    def save(self, path: _Path) -> None:
        """Write the pool to a file that `read` takes again."""
        self._look()
        atomic.write_text(path, self._pool.text())

    def to_csv(self, path: _Path) -> None:
        """Write each pupil's tally for a spreadsheet. Names stay text there."""
        self._look()
        atomic.write_text(path, inbox.spreadsheet(self._pool.table()))

    def to_pandas(self) -> "pd.DataFrame":
        """The counts, with a row a pupil and a column an outcome."""
        import pandas as pd

        self._look()
        headings, *rows = (row[1:] for row in self._pool.table())
        names = pd.Index([name for name, _ in self._pool.counting()], name="name")
        return pd.DataFrame(rows, names, pd.Index(headings, name=self._trials.label))

    def _usual_focus(self) -> int | None:
        if self._trials.outcomes == (1, 2, 3, 4, 5, 6):
            return self._trials.position(6)
        if isinstance(self._trials, RaceTrials):  # The first horse cannot move.
            return self._trials.position(self._trials.theory().mode)
        return None if self._trials.is_amount else 0

    def _hear(self, report: Report) -> None:
        self._news = str(report)
        self._refused = list(dict.fromkeys([*self._refused, *report.problems]))
        self._keep()

    def _keep(self) -> None:
        if self._file:
            atomic.write_text(self._file, self._pool.text())

    def _found(self, name: str, data: bytes) -> None:
        try:
            report = self._pool.paste(grids.decode(name, data))
        except ValueError:
            raise ValueError(f"{name} has no share code in it.") from None
        if report.problems:
            raise ValueError(" ".join(report.problems))

    def _problems(self) -> list[str]:
        return [*(self._watch.problems.values() if self._watch else ()), *self._refused]

    def _look(self) -> None:
        with self._changing():
            self._collect()

    def _solve(self, seconds: float) -> None:
        task, self._solving = self._solving, None
        if task and task.run(seconds):
            self._theory = task.result
        else:
            self._solving = task

    def _pace(self) -> int | None:
        return 0 if self._solving else inbox.WATCH_MS if self._watch else None

    def _tick(self) -> None:
        self._solve(0.03)
        self._collect()

    def _collect(self) -> None:
        if self._watch:
            before = dict(self._pool.results)
            self._watch.look()
            if self._pool.results != before:
                self._keep()

    def _on_paste(self, fields: object) -> None:
        if isinstance(fields, dict) and isinstance(fields.get("codes"), str):
            self.add(fields["codes"])

    def _on_open(self, file: object) -> None:
        name, data = uploaded(file)
        try:
            report = self._pool.read(name, data, name)
        except ValueError as error:  # The next of several files would wipe an alert.
            self._news, self._refused = "", list(dict.fromkeys([*self._refused, str(error)]))
        else:
            self._hear(report)

    def _on_dismiss(self, _: object) -> None:
        self._refused = []

    def _on_reveal(self, on: object) -> None:
        if isinstance(on, bool):
            self._reveal = on

    def _on_focus(self, key: object) -> None:
        self._focus = next((at for at in self._focuses() if str(at) == key), self._focus)

    def _on_aside(self, run: object) -> None:
        if isinstance(run, str) and run in self._pool.results:
            self._pool.aside.add(run)
            self._keep()

    def _on_back(self, run: object) -> None:
        if isinstance(run, str):
            self._pool.aside.discard(run)
            self._keep()

    def _on_save(self, _: object) -> None:
        self._download("pool.json", self._pool.text(), "application/json")

    def _on_export(self, _: object) -> None:
        self._download("pool.csv", inbox.spreadsheet(self._pool.table()), "text/csv")

    def _focuses(self) -> list[int | None]:
        count = len(self._trials.outcomes)
        places = range(min(count, _MOST_OFFERED)) if count else range(1, 13)
        return list(dict.fromkeys([*[None] * self._trials.is_amount, *places, self._focus]))

    def _view(self) -> tuple[PoolView, Markup]:
        """The charts are drawn only when they change, and not at each look at the folder."""
        theory = self._theory if self._reveal else None
        key = (dict(self._pool.results), set(self._pool.aside), self._focus, theory is None)
        if self._drawn is None or self._drawn[0] != key:
            view = PoolView(self._pool, self._focus, theory)
            empty = view.pupils_only() if self._pool.results else join()
            self._drawn = key, view, view.charts() if view.counting else empty
        return self._drawn[1:]

    def _draw(self) -> Mapping[str, object]:
        view, charts = self._view()
        some = bool(self._pool.results)
        codes = el("textarea", name="codes", rows=1, placeholder="NBG1-…", spellcheck="false")
        focuses = {str(at): view.measure(at) for at in self._focuses()}
        watching = f"{self._watch.words} " if self._watch else ""
        watching += "Working out the theory… " if self._solving else ""
        return {
            "head": el("p", f"The class's pool: {self._trials.title}", class_="nbg-title"),
            "paste": el(
                "form",
                el("label", el("span", "Paste codes"), codes, class_="nbg-field"),
                el("button", "Add", class_="nbg-main"),
                controls.upload("Open files", "open", ".csv,.tsv,.txt,.xlsx,.json", multiple=True),
                class_="nbg-row",
                data_act="paste",
                data_clear=True,
            ),
            "problems": inbox.problems(self._problems(), dismissable=bool(self._refused)),
            "status": join(
                el("p", watching, self._news, class_="nbg-note"),
                el("p", el("strong", view.count()), " ", view.finding(), class_="nbg-finding"),
            ),
            "charts": charts,
            "controls": controls.row(
                # Before there are dots, the outcome chosen for them would only be a hint.
                controls.select("Dots show", "focus", focuses, str(self._focus)) if some else None,
                None
                if self._theory is None
                else controls.checkbox("Show the theory", "reveal", self._reveal),
                controls.button("Save", "save", enabled=some),
                controls.button("Export CSV", "export", enabled=some),
            ),
        }

    def _summary(self) -> str:
        view, _ = self._view()
        lines = [f"Pool: {self._trials.title}", view.count(), view.finding(), *self._problems()]
        return "\n".join(filter(None, lines))

    def _picture(self) -> Mapping[str, str]:
        view, _ = self._view()
        return {"text/html": view.pictures()} if view.counting else {}
