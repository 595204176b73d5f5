"""What most boards do alike."""

from collections.abc import Mapping, Sequence
from typing import Any

from markupsafe import Markup

from nbgames.drawing.faces import faces
from nbgames.drawing.markup import join
from nbgames.drawing.scene import Board, Point, Seat, Spot
from nbgames.drawing.shapes import INK, box, circle, dots, line, ring, words
from nbgames.drawing.teams import TEAMS, Team
from nbgames.probability.wording import outcome_text
from nbgames.rules.state import State, Step


class CommonBoard(Board):
    """A board with the usual seats, dice and ending."""

    def seat(self, seat: int) -> Seat:
        return TEAMS[seat].seat()._replace(name=self.game._traits.seat_names[seat])

    def heat(self, seat: int, spots: Mapping[int, Spot]) -> Markup:
        r, discs = self.radius, []
        for square, (fill, ink, text) in spots.items():
            x, y = self.point(seat, square)
            size = r * min(0.7, 2.9 / max(len(text), 1))
            discs += [circle(x, y, r, fill, stroke=INK), words(text, x, y, size, ink)]
        veil = box(0, 0, self.width, self.height, 26, "#fff", opacity=0.6)
        return join(self.background(), veil, discs)

    def result(self, state: State, names: Sequence[str]) -> str:
        if state.winner is not None:
            name = names[state.winner]
            return "You win!" if name == "You" else f"{name} wins!"
        return "It’s a draw." if state.is_draw else "The game is over, and nobody has won."

    def faces(self, state: State, outcome: Any) -> tuple[Markup, ...]:
        return faces(outcome)

    def outcome_name(self, state: State, outcome: Any) -> str:
        return outcome_text(outcome)

    def prompt(self, state: State, names: Sequence[str]) -> str:
        if state.is_over:
            return self.result(state, names)
        name = names[state.player]
        if state.chances:
            return due(name, "roll")
        if state.roll is None:
            return due(name, "move")
        return due(name, f"move, with {self.outcome_name(state, state.roll)}")

    def _rolled(self, step: Step, names: Sequence[str]) -> list[str]:
        """The sentence that tells what fell, if the step was a roll."""
        if step.before.moves:
            return []
        return [
            f"{names[step.before.player]} rolled {self.outcome_name(step.before, step.action)}."
        ]


def due(name: str, deed: str) -> str:
    """`Ada to roll.`"""
    return f"{'Your turn' if name == 'You' else name} to {deed}."


def owned(name: str) -> str:
    """`Ada’s`."""
    return "your" if name == "You" else f"{name}’s"


def sentences(parts: Sequence[str]) -> str:
    """Sentences one after another. Empty ones and repeats are left out."""
    unique = dict.fromkeys(part for part in parts if part)
    return " ".join("Your" + part[4:] if part.startswith("your ") else part for part in unique)


def trail(team: Team, points: Sequence[Point], radius: float) -> Markup:
    """The mark of the last move: a ring where it began, and a dot for each point on the way."""
    way = dots(points[1:-1])
    dashes = f"{radius * 0.3:.1f} {radius * 0.22:.1f}"
    return join(
        ring(*points[0], radius * 0.66, "#fff", radius * 0.3, opacity=0.8),
        ring(*points[0], radius * 0.66, team.dark, radius * 0.14, stroke_dasharray=dashes),
        line(way, "#fff", radius * 0.62) + line(way, team.colour, radius * 0.44) if way else None,
    )
