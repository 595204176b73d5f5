"""A flow as one HTML page: every turn is drawn beforehand, so it needs no Python."""

import re

from nbgames.drawing.markup import el, html_page
from nbgames.widgets.base.panel import asset
from nbgames.widgets.flow.frames import Film

_MOST_FRAMES, _FEWEST_FRAMES = 300, 30
_SQUARES_DRAWN = 150_000  # In all the frames together.
_STYLE = ":root{color-scheme:light dark}body{margin:12px}.nbg-flow{margin:auto}"


def flow_page(film: Film, turn: int) -> str:
    """The page, which opens at this turn. A long flow shows its first ten turns, then only some."""
    most = min(max(_SQUARES_DRAWN // film.game.squares, _FEWEST_FRAMES), _MOST_FRAMES)
    stride = 1 + film.last // most
    turns = sorted({*range(min(10, film.last)), *range(0, film.last, stride), turn, film.last})
    pieces: dict[str, int] = {}
    frames = [
        (at, {name: _runs(part, pieces) for name, part in film.parts(at).items()}) for at in turns
    ]
    parts = {
        "head": film.heading(),
        "controls": film.controls(turns.index(turn), len(turns) - 1),
        **film.parts(turn),
        "foot": el("p", film.note, class_="nbg-note"),
    }
    boxes = (
        el("div", part, class_=f"nbg-part-{name}", role="status" if name == "status" else None)
        for name, part in parts.items()
    )
    styles = "".join(asset(f"{name}.css") for name in ("base", "fit", "widths", "flow")) + _STYLE
    return html_page(
        "Snakes & Ladders: where might the piece be?",
        styles,
        el("main", el("div", boxes, class_="nbg-body"), class_="nbgames nbg-flow"),
        script=asset("flow.js"),
        film={"pieces": list(pieces), "frames": frames},
    )


def _runs(markup: str, pieces: dict[str, int]) -> list[list[int]]:
    """Markup as runs of numbered pieces, so that what frames share is stored only once."""
    runs: list[list[int]] = []
    for piece in re.split(r"(?=<[^/])", str(markup)):
        number = pieces.setdefault(piece, len(pieces))
        if runs and runs[-1][1] == number:
            runs[-1][1] += 1
        else:
            runs.append([number, number + 1])
    return runs
