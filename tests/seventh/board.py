"""Dice Nim, as a row of matches."""

from nbgames.drawing.boards.common import CommonBoard
from nbgames.drawing.markup import el, join
from nbgames.drawing.scene import Card, Choice, Piece, Scene
from nbgames.drawing.shapes import box, circle, group


class DiceNimBoard(CommonBoard):
    card = Card("Take the last match.", "6 matches", {"matches": 6})
    width, height, radius = 600, 200, 18.0

    def point(self, seat, square):
        return self.width * (square + 1) / (self.game.matches + 3), 100

    def background(self):
        match = group(box(-4, -50, 8, 100, 3, "#e8c48a"), circle(0, -50, 9, "#dc3d2f"), id="match")
        return join(el("defs", match), box(0, 0, 600, 200, 20, "#26403f"))

    def scene(self, state, last=None, past=()):
        (pile,) = state.positions
        pieces = (Piece(f"m{n}", "match", self.point(0, n + 1)) for n in range(pile))
        names = (self.game._move_name(move).capitalize() for move in state.moves)
        choices = (Choice(at, name, name) for at, name in enumerate(names))
        return Scene(tuple(pieces), tuple(choices))

    def motions(self, step, past=()):
        return ()

    def tell(self, step, names):
        return (
            "".join(self._rolled(step, names)) or f"{names[step.before.player]} took {step.action}."
        )

    def describe(self, state, names):
        return f"Matches left: {state.positions[0]}. {self.prompt(state, names)}"

    def standing(self, state, seat):
        return ""

    def rules(self):
        return ["Roll, and take up to so many matches. Whoever takes the last one wins."]
