"""A game's replay as one HTML page: every picture is drawn beforehand, so it needs no Python."""

import copy
from typing import Any, Final

from markupsafe import Markup

from nbgames.drawing.markup import el, html_page, join
from nbgames.gameplay.match import Match
from nbgames.widgets.base.controls import tabs
from nbgames.widgets.base.panel import asset
from nbgames.widgets.table import scene as picture
from nbgames.widgets.table import view as parts
from nbgames.widgets.table.model import SPEEDS, Settings, TableModel

MOST_STEPS: Final = 10_000
_PAGE_STYLE: Final = (
    ":root{color-scheme:light dark}body{margin:12px}"
    "main .nbg-table{margin:auto;--fit:clamp(340px,100vh - 52px,1100px)}"
)


def replay_page(match: Match) -> str:
    """The whole history of a match, as a page."""
    if len(match.steps) > MOST_STEPS:
        raise ValueError(
            f"A replay page holds up to {MOST_STEPS:,} rolls and moves, and this game has"
            f" {len(match.steps):,}. Save it instead, and step through it on a table."
        )
    model = TableModel(copy.copy(match), Settings())
    title = match.game.title
    film = {
        "label": f"Replay of {title}",
        "fixed": {
            "board": picture.board_data(model.board),
            "head": join(el("h3", title), parts.full_screen()),
        },
        "frames": [_frame(model, at) for at in range(len(match.steps) + 1)],
        "speeds": {speed: [*pace, _speed_tabs(speed)] for speed, pace in SPEEDS.items()},
        "timelines": [
            parts.timeline(
                running=running,
                enabled={"undo": True, "run": True, "step": True},
                undo="Back",
            )
            for running in (False, True)
        ],
    }
    style = asset("base.css") + asset("table.css") + _PAGE_STYLE
    body = el("main", el("noscript", "This replay needs JavaScript."))
    return html_page(f"Replay of {title}", style, body, script=asset("replay.js"), film=film)


def _speed_tabs(chosen: str) -> Markup:
    return tabs("Speed", "speed", {speed: speed.title() for speed in SPEEDS}, chosen)


def _frame(model: TableModel, at: int) -> dict[str, Any]:
    model.match.go_to(at)
    model.mode, model.serial = "replay", at
    model.arrival = model.match.steps[at - 1] if at else None
    return {
        **picture.scene_parts(model, picture.scene_of(model)),
        "players": parts.players(model),
        "status": parts.status(model),
        "dice": picture.dice_data(model),
        "log": picture.log_data(model),
        "progress": parts.progress(model),
    }
