"""A chart drawn twice, since a wide one shrunk to a phone has type too small to read."""

from collections.abc import Callable

from markupsafe import Markup

from nbgames.drawing.charts.axes import HEIGHT, WIDTH
from nbgames.drawing.markup import el, join


def at_both_widths(
    chart: Callable[[float, float], Markup], width: float = WIDTH, height: float = HEIGHT
) -> Markup:
    """`chart(width, height)` for a laptop and for a phone. `styles/widths.css` shows one."""
    return join(
        el("div", chart(width, height), class_="nbg-if-wide"),
        el("div", chart(320, 320), class_="nbg-if-narrow"),
    )
