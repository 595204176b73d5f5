"""The chart of each player's chance through a game."""

from collections.abc import Iterable
from typing import Any, Final

from markupsafe import Markup

from nbgames.drawing.charts.axes import Frame, Scale, nice_top, ticks
from nbgames.drawing.charts.tables import text_equivalent
from nbgames.drawing.markup import el, join
from nbgames.drawing.palette import INK, SOFT
from nbgames.gameplay.match import Match
from nbgames.gameplay.odds.types import Outlook
from nbgames.probability.wording import number_text
from nbgames.rules.state import State
from nbgames.widgets.table.model import TableModel
from nbgames.widgets.table.odds_view import brief

_MOST_POINTS: Final = 80
_MOST_ROWS: Final = 6
_ICON: Final = 26


class Story:
    """The outlook at each moment, kept also for those that have been taken back."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[State, Outlook]] = {}
        self._scale: Scale | None = None

    def learn(self, match: Match, outlooks: Iterable[tuple[int, Outlook]]) -> None:
        moments = match.moments
        self._known = {
            at: known
            for at, known in self._known.items()
            if match.at < at < len(moments) and moments[at].state is known[0]
        }
        self._known |= {at: (moments[at].state, outlook) for at, outlook in outlooks}

    def moment_at(self, point: object) -> int | None:
        """The moment under a pointer, from the message of a click or a drag."""
        if not isinstance(point, dict) or point.get("phase") == "cancel" or self._scale is None:
            return None
        x: Any = point.get("x")
        return round(self._scale.value_at(x)) if type(x) in (int, float) and x == x else None

    def chart(self, model: TableModel) -> Markup:
        """A line for each seat, ending in its token. A lone racer's shows the turns to go."""
        match, names = model.match, model.names
        story = [(at, self._known[at][1]) for at in _spread(sorted(self._known), _MOST_POINTS)]
        if not story or not match.steps:
            return Markup()
        in_turns = any(outlook.turns is not None for _, outlook in story)
        values = [[o.turns or 0] if in_turns else o.wins for _, o in story]
        top = nice_top(max(float(row[0]) for row in values) or 1) if in_turns else 1
        exact = all(outlook.exact for _, outlook in story)
        title = "Turns to go" if in_turns else "Chance of winning"
        title += " (exact)" if exact else " (estimated)"
        frame = Frame(
            (0, len(match.steps)),
            (0, top),
            ticks(0, top, 2, percent=not in_turns),
            y_label=title,
            width=310,
            height=160,
        )
        self._scale = frame.x
        lines, ends = [], []
        for seat in range(len(names)):
            points = [
                (round(frame.x(at)), round(frame.y(float(row[seat]))))
                for (at, _), row in zip(story, values, strict=True)
            ]
            path = "M" + " ".join(f"{x} {y}" for x, y in points)
            lines.append(el("path", d=path, stroke=model.seats[seat].colour))
            x, y = (place - _ICON // 2 for place in points[-1])
            ends.append(el("use", href=f"#nbg-seat{seat}", x=x, y=y, width=_ICON, height=_ICON))
        if any(outlook.draw for _, outlook in story):
            draws = (f"{frame.x(at):.0f} {frame.y(float(o.draw)):.0f}" for at, o in story)
            lines.append(el("path", d="M" + " ".join(draws), stroke=SOFT))
            x, y = round(frame.x(story[-1][0])), round(frame.y(float(story[-1][1].draw)))
            anchor = "start" if x < frame.width / 2 else "end"
            y += 20 if y < 85 else -16
            ends.append(el("text", "draw", x=x, y=y, fill=SOFT, text_anchor=anchor))
        now = f"M{frame.x(match.at):.0f} {frame.y.end:.0f}V{frame.y.start:.0f}"
        picture = frame.picture(
            f"{title}, through the game.",
            el("path", d=now, stroke=INK, stroke_dasharray=4),
            el("g", lines, class_="nbg-lines"),
            ends,
            el("text", "Click to go back", x="54%", y=154, fill=SOFT, text_anchor="middle"),
            data_drag="chart",
        )
        word = number_text if in_turns else brief
        rows = [
            [f"{story[n][0]:,}", *map(word, values[n])]
            for n in _spread(list(range(len(story))), _MOST_ROWS)
        ]
        return join(picture, text_equivalent("The chart in numbers", ["Step", *names], rows))


def _spread(items: list[int], most: int) -> list[int]:
    """At most so many, evenly spaced, with the first and the last."""
    if len(items) <= most:
        return items
    return [items[round(n * (len(items) - 1) / (most - 1))] for n in range(most)]
