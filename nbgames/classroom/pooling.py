"""A class's results for one experiment, gathered from codes and files."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from nbgames._checks import counted, listed, shown
from nbgames.classroom import share
from nbgames.classroom.names import LONGEST, tidy, told_apart
from nbgames.classroom.share import Fault, Result
from nbgames.experiments.trials import HIGHEST_NUMBER, Trials
from nbgames.files import grids, stored
from nbgames.files.rolls.read import parse_rolls
from nbgames.probability.distribution import Distribution
from nbgames.probability.wording import outcome_text

VERSION = 1
MOST_RUNS = 1000


class Report:
    """What became of the results that arrived together."""

    def __init__(self) -> None:
        self.new: list[str] = []
        self.updated: list[str] = []
        self.repeated: list[str] = []
        #: A sentence for each that was left out.
        self.problems: list[str] = []
        #: How a file was read.
        self.notes: list[str] = []

    def __str__(self) -> str:
        groups = {"Added": self.new, "Updated": self.updated, "Already counted": self.repeated}
        parts = [f"{verb}: {_some(names)}." for verb, names in groups.items() if names]
        if self.problems:
            parts.append(f"Left out: {counted(len(self.problems), 'code')}.")
        return " ".join([*self.notes, *parts])


class Pooled:
    """The latest result of each run. A run counts once, however often it is sent."""

    def __init__(self, trials: Trials) -> None:
        self.trials = trials
        self.experiment = share.fingerprint(trials.identity)
        self.results: dict[str, Result] = {}
        #: Runs that the teacher has set aside. They stay aside if they are sent again.
        self.aside: set[str] = set()

    def paste(self, text: str) -> Report:
        """Take every code in some text."""
        found = share.find(text)
        if not found:
            raise ValueError("There is no share code in that. A code starts with NBG1.")
        return self._take(found)

    def read(self, name: str, data: bytes, source: str) -> Report:
        """Take a saved pool, any file with codes in it, or a table of rolls or tallies.

        A table from the same `source` as before is taken to be a correction of it.
        """
        if grids.is_workbook(data):
            sheets = grids.parse_sheets(name, data).values()
            text = "\n".join(row.text for rows in sheets for row in rows)
        else:
            text = grids.decode(name, data)
        if re.search(r'"format":\s*"nbgames ', text):
            return self.reopen(name, text)
        if "nbg" in text.lower() and (found := share.find(text)):
            return self._take(found)
        return self._take_table(name, data, source)

    def text(self) -> str:
        """The pool as a file."""
        content = {
            "experiment": self.experiment,
            "title": self.trials.title,
            "codes": [share.encode(result) for result in self.results.values()],
            "aside": sorted(self.aside),
        }
        return stored.pack("pool", VERSION, content)

    def pupils(self) -> list[tuple[str, Result]]:
        """Each run under its pupil's name, in the order of the alphabet. Some may be aside."""
        results = sorted(self.results.values(), key=lambda result: result.name.casefold())
        return list(zip(told_apart(result.name for result in results), results, strict=True))

    def counting(self) -> list[tuple[str, Result]]:
        """The runs that are pooled."""
        return [(name, r) for name, r in self.pupils() if r.trials and r.run not in self.aside]

    def total(self) -> Distribution:
        counts: Counter[int] = Counter()
        for _, result in self.counting():
            counts.update({at: count for at, count in enumerate(result.counts) if count})
        return self.trials.observed(counts)

    def table(self) -> list[list[object]]:
        """A row of outcomes, then each pupil's tally of them."""
        results = [result for _, result in self.counting()]
        seen = {at for result in results for at, count in enumerate(result.counts) if count}
        places = range(len(self.trials.outcomes)) or sorted(seen)
        outcomes = map(self.trials.outcome, places)
        rows: list[list[object]] = [
            ["name", *(x if type(x) is int else outcome_text(x) for x in outcomes)]
        ]
        return rows + [[r.name, *(count_at(r, at) for at in places)] for r in results]

    def _take(self, found: Iterable[Result | Fault]) -> Report:
        report = Report()
        for item in found:
            if isinstance(item, Fault):
                report.problems.append(f"“{item.quote}” {item.reason}")
            elif why := self._objection(item):
                who = f"The result from {item.name}" if item.name else "A result with no name"
                report.problems.append(f"{who} (run {item.run}) {why}")
            elif (before := self.results.get(item.run)) and not item.replaces(before):
                report.repeated.append(item.name)
            else:
                self.results[item.run] = item
                (report.updated if before else report.new).append(item.name)
        return report

    def _objection(self, result: Result) -> str:
        outcomes = self.trials.outcomes
        fits = len(result.counts) <= len(outcomes) if outcomes else not count_at(result, 0)
        if result.experiment != self.experiment or not fits:
            return "is from a different experiment."
        if result.trials > share.MOST_TRIALS:
            return "has more trials than can be true."
        if result.run not in self.results and len(self.results) >= MOST_RUNS:
            return f"does not fit: a pool holds {MOST_RUNS:,} results."
        return ""

    def reopen(self, name: str, text: bytes | str) -> Report:
        """Take what a saved pool holds."""
        content = stored.unpack("pool", VERSION, name, text)
        if stored.field(name, content, "experiment", str) != self.experiment:
            title = stored.field(name, content, "title", str)
            raise ValueError(f"{name} is the pool of a different experiment, {shown(title)}.")
        codes, aside = (stored.field(name, content, key, list) for key in ("codes", "aside"))
        if len(codes) > MOST_RUNS or not all(isinstance(x, str) for x in (*codes, *aside)):
            raise stored.Damaged(name)
        try:
            results = list(map(share.decode, codes))
        except ValueError:
            raise stored.Damaged(name) from None
        report = self._take(results)
        self.aside |= self.results.keys() & aside
        return report

    def _take_table(self, name: str, data: bytes, source: str) -> Report:
        written = [outcome_text(x) if isinstance(x, tuple) else x for x in self.trials.outcomes]
        rolls = parse_rolls(name, data, written or range(1, HIGHEST_NUMBER + 1))
        if len(rolls.pupils) > MOST_RUNS:
            raise ValueError(f"{name} has more than {MOST_RUNS:,} pupils. Is it the right file?")
        names = [tidy(pupil.name)[:LONGEST] for pupil in rolls.pupils]
        results = [
            Result(
                self.experiment,
                share.named_run(f"{source}\n{label.casefold()}"),
                pupil_name,
                self.trials.by_position(pupil.counts),
            )
            for label, pupil_name, pupil in zip(told_apart(names), names, rolls.pupils, strict=True)
        ]
        here = {(result.name, result.counts) for result in self.results.values()}
        if any(names) and all((result.name, result.counts) in here for result in results):
            report = Report()  # A copy under another name, or this pool's own export.
            report.repeated = names
        else:
            report = self._take(list(map(self._corrected, results)))
        report.notes = list(rolls.notes)
        return report

    def _corrected(self, result: Result) -> Result:
        before = self.results.get(result.run)
        if before is None:
            return result
        return replace(result, revision=before.revision + (before.counts != result.counts))


def count_at(result: Result, position: int) -> int:
    return result.counts[position] if position < len(result.counts) else 0


def _some(names: list[str]) -> str:
    if len(names) > 5:
        return counted(len(names), "result")
    return listed((name or "one with no name" for name in names), "and")
