"""The numbers by which the words know the squares of a race.

Where each seat counts from its own start, the track shows the numbers of the seat whose turn it is.
They are sprites in the background, so a change of turn sends only their names.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from markupsafe import Markup

from nbgames.drawing.markup import el, join
from nbgames.drawing.scene import Point
from nbgames.drawing.shapes import CREAM, box, group, line, stamp, words
from nbgames.drawing.teams import TEAMS

#: Path data for a plate that holds a number and points right, as a signpost does.
SIGNPOST = "M-15-11H7L16 0 7 11H-15z"


def numerals(numbers: Iterable[tuple[int, Point]], size: float, **more: object) -> Markup:
    """Numbers, each with its middle at a point. Without a `fill` they take that of their user."""
    texts = (el("text", n, x=round(x), y=round(y + 0.36 * size)) for n, (x, y) in numbers)
    return group(texts, font_size=size, font_weight=700, text_anchor="middle", **more)


def sprites(board: str, seat: int, corner: int, track: Mapping[int, Point], size: float) -> Markup:
    """A seat's numbers for the track, and the sign that says whose they are."""
    team = TEAMS[seat]
    sign = (
        box(-72, -12, 144, 24, 12, team.dark, stroke=CREAM, stroke_width=2),
        words(f"{team.name}’s numbers", 0, 0, 14, "#fff"),
    )
    return join(
        numerals(track.items(), size, id=f"{board}-numbers-{corner}"),
        group(sign, id=f"numbers-of-{seat}"),
    )


def shown(board: str, seat: int, corner: int, sign: Point) -> Markup:
    """Those sprites in their places."""
    return stamp(f"{board}-numbers-{corner}", fill=TEAMS[seat].dark) + stamp(
        f"numbers-of-{seat}", *sign
    )


def tags(labels: Iterable[tuple[int, int, Point]]) -> Markup:
    """Small labels, each a seat's number at a point, for squares that do not show it just now."""
    pills: dict[int, str] = defaultdict(str)
    numbers = []
    for seat, number, (x, y) in labels:
        pills[seat] += f"M{round(x) - 3} {round(y)}h6"
        numbers.append((number, (x, y)))
    if not numbers:
        return Markup()
    return join(
        line("".join(pills.values()), "#fff", 19),
        (line(pill, TEAMS[seat].dark, 16) for seat, pill in pills.items()),
        numerals(numbers, 12, fill="#fff"),
    )
