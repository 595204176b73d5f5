"""How the results of `nb.simulate` show themselves."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from nbgames._checks import counted, listed
from nbgames.drawing.charts.bars import distribution_chart
from nbgames.drawing.charts.lines import Band, Line, line_chart
from nbgames.drawing.charts.mpl import plot_line
from nbgames.drawing.charts.tables import text_table
from nbgames.drawing.markup import el
from nbgames.drawing.palette import DATA
from nbgames.drawing.results.layout import (
    MOST_ROWS,
    chart_box,
    scrolling,
    side_by_side,
    stacked,
    subject_text,
    whole_line,
)
from nbgames.engine.loop import LONGEST_TURN
from nbgames.probability.distribution import Distribution
from nbgames.probability.estimate import Estimate
from nbgames.probability.wording import chance_text, is_number, number_text, outcome_text
from nbgames.rules.pegs import PegSolitaire
from nbgames.simulation.results import Simulation
from nbgames.simulation.settling import Settling

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from nbgames.simulation.squares import SeenBySquare

_Table = tuple[list[str], list[list[str]]]


def estimate_text(value: Estimate, *, percent: bool = False) -> str:
    """An estimate, with its interval in brackets."""
    if percent:
        return chance_text(value, "percent")
    if not math.isfinite(value.high):
        return "unknown" if math.isnan(value) else f"{float(value):g} (no interval yet)"
    return "{} ({} to {})".format(*value._texts())


def results_text(results: Simulation) -> str:
    """The results in plain text."""
    tables = (text_table(*table) for table in _tables(results).values())
    return "\n\n".join([_heading(results), *tables, *_notes(results)])


def results_html(results: Simulation) -> Markup:
    """The results as small tables and a chart."""
    tables = [scrolling(name, *table) for name, table in _tables(results).items()]
    drawn = _charted(results)
    return side_by_side(
        whole_line(el("b", _heading(results))),
        (whole_line(el("b", "Note: "), note) for note in _notes(results)),
        stacked(tables),
        chart_box(distribution_chart(drawn)) if drawn.trials else None,
    )


def _heading(results: Simulation) -> str:
    text = subject_text(results.start, results.bots, " against ".join(results.bots))
    seeds = [part.plan.seed for part in results._parts]
    named = f"{len(seeds)} seeds" if len(seeds) > 3 else f"seed {listed(seeds, 'and')}"
    return f"{text}: estimated from {counted(results.games, 'game')} ({named})"


def _tables(results: Simulation) -> dict[str, _Table]:
    if not results.games:
        return {}
    alone = results.game.players == 1
    counts = {"won" if alone else f"seat {n} wins": wins for n, wins in enumerate(results.wins)}
    others = {"draw": results.draws, "lost" if alone else "nobody wins": results.losses}
    if results._plan.given is None:
        others["unfinished"] = results.unfinished
    counts |= {name: count for name, count in others.items() if count}
    tables = {"Chances": _chances("result", counts, results.games)}
    if not results.turns.trials:
        return tables
    spreads = [results.turns] if alone else [results.turns, results.rounds]
    if isinstance(results.game, PegSolitaire):
        spreads.append(results.pegs_left)
    if results._plan.measure is not None:
        measured = results.measured
        if all(map(is_number, measured)):
            spreads.append(measured)
        elif len(measured) <= 20:
            answers = {outcome_text(answer): count for answer, count in measured.counts.items()}
            tables["Measured"] = _chances(measured.label, answers, measured.trials)
    return tables | {"Means": _means(spreads)}


def _chances(heading: str, counts: dict[str, int], games: int) -> _Table:
    rows = [
        [name, f"{count:,}", chance_text(Estimate.of_chance(count, games), "percent")]
        for name, count in counts.items()
    ]
    return [heading, "games", "chance (95% interval)"], rows


def _means(spreads: Sequence[Distribution]) -> _Table:
    rows = [
        [
            spread.label,
            estimate_text(spread.mean),
            f"{number_text(min(spread))} to {number_text(max(spread))}",
        ]
        for spread in spreads
    ]
    return ["number of", "mean (95% interval)", "seen"], rows


def _charted(results: Simulation) -> Distribution:
    if results._plan.measure is not None:
        return results.measured
    return results.pegs_left if isinstance(results.game, PegSolitaire) else results.turns


def _notes(results: Simulation) -> list[str]:
    notes, chosen = [], results._plan.given is not None
    if results.interrupted:
        notes.append(f"Interrupted after {counted(results.played, 'game')}, which are all kept.")
    if chosen:
        notes.append(
            f"Given your condition, which held in {results.games:,} of"
            f" {counted(results.played - results.unfinished, 'finished game')}:"
            f" {chance_text(results.given_chance, 'percent')}."
        )
    if results.unfinished:
        limit = counted(results._plan.rollouts.max_turns, "turn")
        notes.append(
            f"{counted(results.unfinished, 'game')} stopped unfinished, at max_turns ({limit}) or"
            f" after {LONGEST_TURN:,} rolls and moves in one turn. Such games are missing from"
            f" {'these results' if chosen else 'the means'}."
        )
    return notes


def squares_html(values: "SeenBySquare") -> Markup:
    """A heat map beside its numbers."""
    from nbgames.drawing.pictures import heat_svg

    game, percent = values._game, values._percent
    caption = whole_line(f"Estimated from {counted(values._games, 'finished game')}.")
    if not values._games:
        return side_by_side(caption)
    names = game.holes if isinstance(game, PegSolitaire) else range(max(values, default=0) + 1)
    rows = [
        [str(names[square]), estimate_text(value, percent=percent)]
        for square, value in islice(values.items(), MOST_ROWS)
    ]
    headings = ["square", f"{'chance' if percent else 'mean'} (95% interval)"]
    more = whole_line(f"The table has the first {len(rows)} of {len(values):,}.")
    return side_by_side(
        heat_svg(game, values, label=values._label, percent=percent, seat=values._seat),
        scrolling(values._label, headings, rows),
        caption,
        more if len(rows) < len(values) else None,
    )


def settling_text(settling: Settling) -> str:
    """The estimate after 1, 10, 100 … games."""
    return f"{settling.label}\n{text_table(*_settling_table(settling))}"


def settling_html(settling: Settling) -> Markup:
    """The estimate in its interval, beside a table."""
    if not settling:
        return side_by_side(whole_line("There are no games to show."))
    points, band = _course(settling)
    chart = line_chart(
        f"{settling.label}, as games were added. It ends at {list(settling.values())[-1]}.",
        [Line(points, "Estimate so far", dot=True)],
        band=Band(band, "95% interval", DATA),
        x_label="Games played",
        y_label=settling.label,
        log_x=True,
        percent=settling._is_chance,
    )
    return side_by_side(chart_box(chart), scrolling(settling.label, *_settling_table(settling)))


def plot_settling(settling: Settling, theory: Any, ax: "Axes | None") -> "Axes":
    """The same with matplotlib."""
    points, band = _course(settling)
    labels: dict[str, Any] = {"x_label": "Games played", "y_label": settling.label}
    percent = settling._is_chance
    return plot_line(points, band=band, level=theory, log_x=True, percent=percent, ax=ax, **labels)


def _course(
    settling: Settling,
) -> tuple[list[tuple[float, float]], list[tuple[float, float, float]]]:
    # A mean's interval from a handful of games is so wide that it would flatten the rest.
    fewest = 1 if settling._is_chance else 5
    band = [(float(n), max(e.low, 0), e.high) for n, e in settling.items() if n >= fewest]
    return [(n, float(value)) for n, value in settling.items()], band


def _settling_table(settling: Settling) -> _Table:
    last = max(settling, default=0)
    rows = [
        [f"{games:,}", estimate_text(value, percent=settling._is_chance)]
        for games, value in settling.items()
        if games == last or _is_first_of_its_size(settling, games)
    ]
    return ["games", "estimate (95% interval)"], rows


def _is_first_of_its_size(settling: Settling, games: int) -> bool:
    return games == min(n for n in settling if len(str(n)) == len(str(games)))
