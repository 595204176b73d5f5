"""The scenes and words of the Shrek Forever After race."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from nbgames._checks import counted, listed
from nbgames.drawing.boards import numbering
from nbgames.drawing.boards import shrek_art as art
from nbgames.drawing.boards.common import owned
from nbgames.drawing.boards.race import RaceBoard, corner_teams
from nbgames.drawing.markup import join
from nbgames.drawing.scene import Card, Point
from nbgames.drawing.teams import TEAMS
from nbgames.rules.events import Event
from nbgames.rules.moves import Move
from nbgames.rules.race import corners
from nbgames.rules.shrek import BASE, CHARACTERS, SAFE_ZONE, SWAMP, Shrek
from nbgames.rules.state import State, Step

_PICTURES = {"rumpel": "Rumpelstiltskin", "shrek": "the Shrek face"}


class ShrekBoard(RaceBoard):
    game: Shrek
    card = Card("Race to the swamp with a very odd die.", "2 each", {"characters": 2})
    width = height = art.SIZE
    radius = 23.0
    _berth_scales = (1, 0.62)

    def background(self) -> Markup:
        players, names = self.game.players, CHARACTERS[: self.game.characters]
        track = range(1, SAFE_ZONE)
        numbers = (
            numbering.sprites("swamp", seat, corner, {n: self.point(seat, n) for n in track}, 18)
            for seat, corner in enumerate(corners(players))
        )
        return art.background(corner_teams(players), players, names, join(numbers))

    def _numbers(self, seat: int) -> Markup:
        corner = corners(self.game.players)[seat]
        return numbering.shown("swamp", seat, corner, art.sign_point(corner))

    def point(self, seat: int, square: int) -> Point:
        corner, shared = corners(self.game.players)[seat], self.game._track_square(seat, square)
        if shared is not None:
            return art.track_point(shared)
        if square in (BASE, SWAMP):
            return art.place(corner, art.SWAMP if square else art.BASE)
        return art.place(corner, art.SAFE_ZONE[square - SAFE_ZONE])

    def _berth(self, seat: int, piece: int, finished: bool) -> Point:
        corner = corners(self.game.players)[seat]
        if finished:
            return art.place(corner, art.SWAMP_BERTHS[piece])
        return art.base_seats(corner, self.game.characters)[piece]

    def _sprite(self, seat: int, piece: int) -> str:
        return f"character-{seat}-{piece}"

    # Words

    def outcome_name(self, state: State, outcome: Any) -> str:
        return _PICTURES.get(outcome, str(outcome))

    def _short(self, state: State, move: Move) -> tuple[str, str]:
        if move.captures:
            sent = (e for e in state._step(move).events if e.kind == "captured")
            names = (f"{TEAMS[e.seat].name} {CHARACTERS[e.piece or 0]}" for e in sent)
            return "Send home", f" ({listed(names, 'and')})"
        if any(other.captures and other[:3] == move[:3] for other in state.moves):
            return "Share", " and share the space"
        return f"To {_place(move.end)}", ""

    def _where(self, piece: int, progress: int) -> str:
        safe = SAFE_ZONE <= progress < SWAMP
        return self.game._piece_name(piece, progress) + " in the safe zone" * safe

    def _say(self, event: Event, step: Step, names: Sequence[str]) -> str:
        name = names[event.seat]
        who = "" if event.piece is None else f"{owned(name)} {CHARACTERS[event.piece]}"
        way = f"from {_place(event.start)} to {_place(event.end)}"
        match event.kind:
            case "walked":
                return f"{who} moved {way}{'!' if event.end == SWAMP else '.'}"
            case "leapt":
                return f"{who} leapt {way}."
            case "returned":
                return f"Rumpelstiltskin sent {who} from {event.start} back to base."
            case "captured":
                return f"{who} was sent home to base."
            case "declined":
                return f"{name} chose not to move."
            case "not on track":
                return "No move: the team has nobody on the track to send back."
            case "nothing to take":
                return "No move: no opponent is on the track, and no safe space lies ahead."
        return ""

    def prompt(self, state: State, names: Sequence[str]) -> str:
        name = names[state.player]
        if state.roll == "rumpel":
            return f"{name} must send a character back to base."
        if state.roll == "shrek":
            where = "an opponent’s space" if state.moves[0].captures else "the safe zone"
            return f"{name} may leap to {where}."
        return super().prompt(state, names)

    def describe(self, state: State, names: Sequence[str]) -> str:
        counting = "Each team counts spaces from its own start."
        return " ".join([*self._rows(state, names), counting, self.prompt(state, names)])

    def standing(self, state: State, seat: int) -> str:
        return f"{state.positions[seat].count(SWAMP)} of {self.game.characters} in the swamp"

    def rules(self) -> Sequence[str]:
        team = counted(self.game.characters, "character")
        return [
            f"Be the first to get your team of {team} to the swamp in the middle: once round the"
            " stones clockwise, then along the lily pads of your colour, which are your safe zone."
            " Spaces are counted from your own arrow, which is 1. The stones show the numbers of"
            " the team whose turn it is.",
            "The die shows 2, 3, 4, 5, Rumpelstiltskin (a spinning wheel) or Shrek (a footprint).",
            "A number: you must move one character that far, from base too. The swamp needs no"
            " exact count. If you land on other teams, choose: send them all home to base, or"
            " share the space.",
            "Rumpelstiltskin: you must return one of your characters from the stones to base. With"
            " none there, you lose the turn. The safe zone and the swamp are safe from everything.",
            "Shrek: any of your characters that is not in the swamp may leap to any stone with"
            " opponents on it, and send them home. If no opponent is on the stones, it may leap"
            " ahead to any space of your safe zone. You need not move.",
        ]


def _place(progress: int) -> str:
    return {BASE: "base", SWAMP: "the swamp"}.get(progress, str(progress))
