"""Ludo's scenes and words."""

from collections.abc import Sequence

from markupsafe import Markup

from nbgames._checks import counted, listed
from nbgames.drawing.boards import ludo_art as art
from nbgames.drawing.boards import numbering
from nbgames.drawing.boards.common import owned
from nbgames.drawing.boards.race import RaceBoard, corner_teams
from nbgames.drawing.markup import join
from nbgames.drawing.scene import Card, Point
from nbgames.drawing.shapes import box, line, pair
from nbgames.drawing.teams import TEAMS
from nbgames.rules.events import Event
from nbgames.rules.ludo import BONUS_STEPS, HOME, LAST_ON_TRACK, YARD, Ludo
from nbgames.rules.race import corners
from nbgames.rules.state import State, Step


class LudoBoard(RaceBoard):
    game: Ludo
    card = Card("Wait for a six, then chase each other home.", "2 tokens", {"tokens": 2})
    width = height = art.SIZE
    radius = 19.0
    _berth_scales = (1.15, 0.68)

    def background(self) -> Markup:
        game = self.game
        teams = corner_teams(game.players)
        track = range(1, LAST_ON_TRACK + 1)
        numbers = (
            numbering.sprites("ludo", seat, corner, {n: self.point(seat, n) for n in track}, 16)
            for seat, corner in enumerate(corners(game.players))
        )
        return art.background(teams, game.players, game.tokens, game.safe_squares, join(numbers))

    def _numbers(self, seat: int) -> Markup:
        corner = corners(self.game.players)[seat]
        return numbering.shown("ludo", seat, corner, art.sign_point(corner))

    def point(self, seat: int, square: int) -> Point:
        corner, shared = corners(self.game.players)[seat], self.game._track_square(seat, square)
        if shared is not None:
            return art.track_point(shared)
        if square in (YARD, HOME):
            return art.place(corner, art.HOME if square else art.YARD)
        return art.place(corner, art.HOME_PATH[square - LAST_ON_TRACK - 1])

    def _berth(self, seat: int, piece: int, finished: bool) -> Point:
        corner = corners(self.game.players)[seat]
        if finished:
            return art.place(corner, art.HOME_BERTHS[piece])
        return art.wells(corner, self.game.tokens)[piece]

    def _sprite(self, seat: int, piece: int) -> str:
        return f"token-{seat}"

    def _marks(self, state: State) -> Markup:
        """A blockade stands on a little brick wall."""
        walls = []
        for seat, progress in self._blockades(state):
            (x, y), team = self.point(seat, progress), TEAMS[seat]
            mortar = "m0 11h42m-42 10h42m-42 10h42m-31-31v11m20-11v11m-10 0v10m-10 0v10m20-10v10"
            walls += [
                box(x - 21, y - 21, 42, 42, 5, team.tint(0.45), stroke=team.dark, stroke_width=3),
                line(f"M{pair((x - 21, y - 21))}{mortar}m-10 0v11", team.dark, 1.4),
            ]
        return join(walls)

    def _blockades(self, state: State) -> list[tuple[int, int]]:
        return [
            (seat, progress)
            for seat, row in enumerate(state.positions if self.game.blockades else ())
            for progress in sorted(set(row))
            if row.count(progress) > 1 and self.game._track_square(seat, progress) is not None
        ]

    # Words

    def _where(self, piece: int, progress: int) -> str:
        if progress in (YARD, HOME):
            return "one home" if progress else "one in the yard"
        return f"one on {progress}" + " in the home path" * (progress > LAST_ON_TRACK)

    def _say(self, event: Event, step: Step, names: Sequence[str]) -> str:
        name = names[event.seat]
        match event.kind:
            case "leapt":
                return f"{name} brought a token out of the yard."
            case "walked" if event.end == HOME:
                return f"{name} moved a token from {event.start} and got it home!"
            case "walked":
                return f"{name} moved a token from {event.start} to {event.end}."
            case "captured":
                return f"{owned(name)} token was captured, and went back to the yard."
            case "blockade":
                return "That makes a blockade."
            case "bonus":
                return f"That earns a bonus: another token may move {event.end}."
            case "bonus lapsed":
                return f"No token can use the bonus of {event.end}."
            case "declined":
                return f"{name} did not use the bonus."
            case "rolls again":
                return "The six earns another roll."
            case "third six":
                return "No move: a third six in a row ends the turn."
            case "needs six" | "too far" | "blocked":
                return _why_stuck(step.events)
        return ""

    def prompt(self, state: State, names: Sequence[str]) -> str:
        if state.bonus:
            return f"{names[state.player]} may move a token {BONUS_STEPS} as a bonus."
        return super().prompt(state, names)

    def describe(self, state: State, names: Sequence[str]) -> str:
        walls = [
            f"{TEAMS[seat].name} has a blockade on {at}." for seat, at in self._blockades(state)
        ]
        counting = f"Each player counts squares from their own start, and {HOME} is home."
        return " ".join([*self._rows(state, names), *walls, counting, self.prompt(state, names)])

    def standing(self, state: State, seat: int) -> str:
        return f"{state.positions[seat].count(HOME)} of {self.game.tokens} home"

    def rules(self) -> Sequence[str]:
        game = self.game
        tokens = "your token" if game.tokens == 1 else f"all {game.tokens} of your tokens"
        again = "A six earns another roll, even if it gave no move."
        third = " A third six in a row is not played, and the turn passes."
        safe = (
            f" Nobody is captured on the {counted(len(game.safe_squares), 'square')} with a shield."
        )
        rules = [
            f"Be the first to get {tokens} home: once round the board clockwise, then up the path"
            " of your own colour. Squares are counted from your own start, which is 1. The track"
            " shows the numbers of the player whose turn it is.",
            "Roll, and move one token that far. You need a 6 to bring a token out of the yard. You"
            " must move if you can.",
            again + third * game.third_six if game.extra_roll else "A six earns no extra roll.",
            "Land on an opponent’s token to send it back to its yard."
            + safe * bool(game.safe_squares),
            "Two or more of your tokens on one track square are a blockade: no opponent may pass it"
            " or land on it." * (game.blockades and game.tokens > 1),
            f"No opponent enters your home path. Home, at {HOME}, needs an exact count.",
            f"Each token that gets home earns a bonus: you may move one other token {BONUS_STEPS}"
            " squares, if it is out of the yard." * (game.bonus and game.tokens > 1),
        ]
        return [rule for rule in rules if rule]


def _why_stuck(events: Sequence[Event]) -> str:
    reasons = []
    for kind, _, _, start, end, _ in events:
        if kind == "needs six":
            reasons.append("it takes a 6 to start")
        elif kind == "too far":
            reasons.append(f"the token on {start} needs exactly {end - start} to get home")
        elif kind == "blocked":
            reasons.append(
                f"a blockade stops the token on {start}" if start else "a blockade is on the start"
            )
    return f"No move: {listed(dict.fromkeys(reasons), 'and')}."
