"""How the results of `nb.exact` show themselves."""

from collections.abc import Sequence

from markupsafe import Markup

from nbgames._checks import listed
from nbgames.drawing.charts.bars import distribution_chart
from nbgames.drawing.charts.tables import text_table
from nbgames.drawing.markup import el
from nbgames.drawing.results.layout import (
    chart_box,
    scrolling,
    side_by_side,
    stacked,
    subject_text,
    whole_line,
)
from nbgames.probability.distribution import Distribution
from nbgames.probability.wording import chance_text, number_text
from nbgames.solvers.base.limits import TooBig
from nbgames.solvers.general.exact_result import Exact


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
        chart = _chart(answer._scores or lengths[0])
    return side_by_side(
        whole_line(el("b", _heading(answer))),
        stacked(tables),
        chart and chart_box(chart),
        map(whole_line, _notes(answer, lengths)),
    )


def _chart(distribution: Distribution) -> Markup | None:
    try:
        shown = distribution._for_show()
    except TooBig:
        return None
    return distribution_chart(shown)


def _heading(answer: Exact) -> str:
    text = subject_text(answer.start, answer.bots, listed(answer.bots, "against"))
    return f"{text}: worked out exactly"


def _chances(answer: Exact) -> tuple[list[str], list[list[str]]]:
    results = answer._chances(answer.game._traits.seat_names)
    columns = {
        "result": list(results),
        "chance": [chance_text(p, places=2) for p in results.values()],  # Seats are often close.
        "fraction": [chance_text(p, "fraction") for p in results.values()],
        "1 in n": [chance_text(p, "one_in") for p in results.values()],
    }
    if not any("/" in text for text in columns["fraction"]):
        del columns["fraction"]
    if not any(0 < p < 0.01 for p in results.values()):
        del columns["1 in n"]
    return list(columns), [list(row) for row in zip(*columns.values(), strict=True)]


def _lengths(answer: Exact) -> list[Distribution]:
    if not any(answer.win_chances) and not answer.draw_chance and not answer.loss_chance:
        return []
    if scores := answer._scores:
        return [answer.turns, scores]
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
