"""The legal moves, each with a place of its own to be clicked.

A piece with one move is that move's button. A cell that is simply clicked is one too. A peg's
jump is an arrow in the hole where it lands. Any other move is a button in the tray.
"""

import json
import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from nbgames.drawing.scene import Board, Choice, Point, Scene
from nbgames.files.values import action_json
from nbgames.widgets.table.model import SPEEDS, TableModel
from nbgames.widgets.table.scene import compact, way

#: With more moves than this, their previews are straight lines, so that a message stays small.
_MOST_PATHS: Final = 8
#: A spot with less room than this share of the board's radius goes to the tray.
_LEAST_ROOM: Final = 0.15


class Spot(NamedTuple):
    at: Point
    radius: float
    angle: float | None = None  # Of an arrow, in degrees.


def legal_moves_data(model: TableModel, scene: Scene) -> dict[str, Any]:
    """What may be done now, and when play goes on by itself."""
    state, board = model.state, model.board
    may_play = model.is_persons_turn
    has_dice = bool(state.chances or model.tally.throws or state.game.start().chances)
    return {
        "roll": may_play and not state.moves if has_dice else None,
        **_moves(board, scene, state.moves, scene.choices if may_play else ()),
        "team": model.seats[state.player].name,
        "wait": model.rest,
        "tempo": SPEEDS[model.settings.speed][0],
        "colour": model.seats[state.player].colour,
    }


def _moves(
    board: Board, scene: Scene, moves: Sequence[Any], choices: Sequence[Choice]
) -> dict[str, Any]:
    choices = sorted(choices, key=lambda choice: choice.number)
    spots, handles = _spots(board, scene, choices)
    everywhere = [*filter(None, spots), *handles.values()]
    words: dict[str, int] = {}
    alike = Counter((choice.piece, choice.short) for choice in choices)

    def packed(spot: Spot | None) -> list[float] | None:
        if spot is None:
            return None
        gaps = (math.dist(spot.at, other.at) / 2 for other in everywhere if other is not spot)
        room = min([*gaps, 2 * spot.radius])
        if room < _LEAST_ROOM * board.radius:
            return None
        angle = [] if spot.angle is None else [round(spot.angle)]
        return [*compact([*spot.at, spot.radius]), *compact([room], 1), *angle]

    rows = []
    for choice, spot in zip(choices, spots, strict=True):
        head, colon, tail = choice.label.partition(": ")
        place = packed(spot)
        short = choice.short
        if alike[choice.piece, short] > 1:  # "Send home" would not say which.
            end = getattr(moves[choice.number], "end", None)
            short = choice.label if end is None else f"To {end}"
        texts = (head + colon, tail, "" if place else short)
        path = way(choice.path[1:-1]) if len(choices) <= _MOST_PATHS else []
        rows.append(
            [
                json.dumps(action_json(moves[choice.number]), separators=(",", ":")),
                *(words.setdefault(text, len(words)) for text in texts),
                choice.piece,
                choice.target and compact(choice.target),
                *([place, path] if path else [place] if place else []),
            ]
        )
    places = {piece: place for piece, spot in handles.items() if (place := packed(spot))}
    return {"moves": rows, "words": list(words), "handles": places}


def _spots(
    board: Board, scene: Scene, choices: Sequence[Choice]
) -> tuple[list[Spot | None], dict[str, Spot]]:
    """Where each choice's button stands, and where pieces with no such button are picked up."""
    pieces = {piece.id: piece for piece in scene.pieces}
    by_piece = Counter(choice.piece for choice in choices)
    by_target = Counter(choice.target for choice in choices)
    spots: list[Spot | None] = []
    handles = {}
    for choice in choices:
        piece, target = pieces.get(choice.piece or ""), choice.target
        radius = choice.radius or board.radius
        if piece is None:
            spots.append(Spot(target, radius) if target else None)
            continue
        on_piece = Spot(piece.at, radius * piece.scale)
        if board.draggable and target:
            spots.append(_arrow(piece.at, target, radius, alone=by_target[target] == 1))
        elif by_piece[piece.id] == 1:
            spots.append(on_piece)
            continue
        else:
            spots.append(None)
        handles[piece.id] = on_piece
    return spots, handles


def _arrow(start: Point, end: Point, radius: float, *, alone: bool) -> Spot:
    """Jumps that share a hole each take the side of it from which they come."""
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    back = 0 if alone else 0.72 * radius
    at = (end[0] - back * math.cos(angle), end[1] - back * math.sin(angle))
    return Spot(at, radius * (0.62 if alone else 0.46), math.degrees(angle))
