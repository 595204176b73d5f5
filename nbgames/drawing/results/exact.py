"""How the results of `nb.exact` show themselves."""

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from nbgames._checks import listed
from nbgames.drawing.charts.bars import distribution_chart
from nbgames.drawing.charts.mpl import new_axes
from nbgames.drawing.charts.tables import text_table
from nbgames.drawing.markup import el
from nbgames.drawing.pictures import heat_svg
from nbgames.drawing.results.layout import (
    MOST_ROWS,
    chart_box,
    scrolling,
    side_by_side,
    stacked,
    subject_text,
    whole_line,
)
from nbgames.probability.distribution import Distribution
from nbgames.probability.wording import chance_text, number_text
from nbgames.rules.snakes import SnakesAndLadders
from nbgames.solvers.base.limits import TooBig
from nbgames.solvers.games.pegs.exact import PegsExact
from nbgames.solvers.general.exact_result import BySquare, Exact
from nbgames.solvers.markov.length import Length

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_JUMPS = 40


def answer_text(answer: Exact) -> str:
    """The result in plain text."""
    lines = [_heading(answer), text_table(*_chances(answer))]
    if lengths := _lengths(answer):
        lines.append(text_table(*_measures(lengths)))
    return "\n\n".join([*lines, *_notes(answer, lengths)])


def answer_html(answer: Exact) -> Markup:
    """The result as two small tables and a chart."""
    lengths = _lengths(answer)
    tables = [scrolling("Chances", *_chances(answer))]
    chart = None
    if lengths:
        tables.append(scrolling("Length of the game", *_measures(lengths)))
        drawn = answer.pegs_left if isinstance(answer, PegsExact) else lengths[0]
        chart = _chart(drawn)
    return side_by_side(
        whole_line(el("b", _heading(answer))),
        stacked(tables),
        chart and chart_box(chart),
        map(whole_line, _notes(answer, lengths)),
    )


def _chart(distribution: Distribution) -> Markup | None:
    try:
        shown = distribution._for_show() if isinstance(distribution, Length) else distribution
    except TooBig:
        return None
    return distribution_chart(shown)


def _heading(answer: Exact) -> str:
    text = subject_text(answer.start, answer.bots, listed(answer.bots, "against"))
    return f"{text}: worked out exactly"


def _chances(answer: Exact) -> tuple[list[str], list[list[str]]]:
    results = answer._results()
    columns = {
        "result": list(results),
        "chance": [_precise(p) for p in results.values()],
        "fraction": [chance_text(p, "fraction") for p in results.values()],
        "1 in n": [chance_text(p, "one_in") for p in results.values()],
    }
    if not any("/" in text for text in columns["fraction"]):
        del columns["fraction"]
    if not any(0 < p < 0.01 for p in results.values()):
        del columns["1 in n"]
    return list(columns), [list(row) for row in zip(*columns.values(), strict=True)]


def _precise(chance: Any) -> str:
    """Seats often differ by less than a tenth of a percent."""
    return chance_text(chance, places=2)


def _lengths(answer: Exact) -> list[Distribution]:
    if not any(answer.win_chances) and not answer.draw_chance and not answer.loss_chance:
        return []
    if isinstance(answer, PegsExact):
        return [answer.turns, answer.pegs_left]
    return [answer.turns, answer.rounds] if answer.game.players > 1 else [answer.turns]


def _measures(lengths: Sequence[Distribution]) -> tuple[list[str], list[list[str]]]:
    def measure(length: Distribution, name: str) -> str:
        try:
            value = getattr(length, name)
        except TooBig:
            return "not known"
        return f"{float(value):.3e}" if value >= 1e12 else number_text(value)

    names = ["mean", "sd", "median", "mode"]
    rows = [[length.label, *(measure(length, name) for name in names)] for length in lengths]
    return ["number of", *names], rows


def _notes(answer: Exact, lengths: Sequence[Distribution]) -> list[str]:
    if not lengths:
        return ["Played like this, the game never ends."]
    if answer.unfinished_chance:
        return ["The game may never end. The turns are those of the games that do."]
    return []


def squares_html(values: BySquare) -> Markup:
    """A heat map beside its numbers."""
    game = values._game
    assert isinstance(game, SnakesAndLadders)
    of_jumps = bool(values) and values.keys() == game.jumps.keys()
    shown = list(islice(values, _MOST_JUMPS if of_jumps else len(values)))
    if values._percent and game.players > 1 and game.squares > MOST_ROWS:
        shown = shown[:3]  # Each takes a moment to work out.
    numbers = {square: values[square] for square in shown}
    text = _precise if values._percent else number_text
    rows = [
        [_jump_name(square, game.jumps[square]) if of_jumps else f"{square:,}", text(value)]
        for square, value in islice(numbers.items(), MOST_ROWS)
    ]
    headings = [
        "snake or ladder" if of_jumps else "square",
        "chance" if values._percent else "mean",
    ]
    more = f" The table has the first {len(rows)} of {len(values):,}." * (len(rows) < len(values))
    return side_by_side(
        heat_svg(game, numbers, label=values._label, percent=values._percent),
        scrolling(values._label, headings, rows),
        whole_line(f"Worked out exactly.{more}"),
    )


def _jump_name(start: int, end: int) -> str:
    return f"{'ladder' if end > start else 'snake'} {start} → {end}"


def plot_squares(values: BySquare, ax: "Axes | None") -> "Axes":
    """A bar for each square."""
    ax = new_axes(ax, "Square", "Chance" if values._percent else "Mean", percent=values._percent)
    heights = [float(value) for value in values.values()]
    if len(values) <= MOST_ROWS:
        ax.bar(list(values), heights, 0.9)
    else:
        ax.fill_between(list(values), heights, step="mid")
    ax.set_title(values._label, fontsize=14)
    return ax
