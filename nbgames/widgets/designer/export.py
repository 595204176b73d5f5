"""A board on one sheet of paper, A4 or Letter, with its rules and counters to cut out."""

from nbgames.drawing.boards import board_for
from nbgames.drawing.markup import el, html_page, svg
from nbgames.drawing.teams import TEAMS
from nbgames.probability.wording import chance_text
from nbgames.rules.snakes import SnakesAndLadders
from nbgames.widgets.designer.challenges import turns_text
from nbgames.widgets.designer.model import Figures

_STYLE = """
@page { margin: 10mm; }
body { width: 186mm; margin: auto; color: #1f2430; font: 9.5pt/1.3 system-ui, sans-serif; }
body > svg { display: block; width: 100%; max-height: 186mm; }
h1 { margin: 3mm 0 1mm; font-size: 12pt; }
p { margin: 0 0 1mm; }
footer { display: flex; gap: 3mm; align-items: center; margin-top: 2mm; }
footer p { flex: 1; }
footer svg { width: 12mm; padding: 1mm; border: 1px dashed #888; border-radius: 50%; }
"""


def page(game: SnakesAndLadders, figures: Figures | None) -> str:
    """A whole HTML file, which needs nothing else."""
    board = board_for(game)
    *rules, jumps = board.rules()
    facts = figures and (
        f"Worked out exactly: one player needs {turns_text(figures.mean)} turns on average, and at"
        f" least {figures.fewest:,}. The first of two players wins"
        f" {chance_text(figures.first_of_two, places=2)} of games."
    )
    return html_page(
        game.title,
        _STYLE,
        svg(board.width, board.height, f"A board of {game.squares} squares.", board.background()),
        el("h1", "How to play"),
        el("p", " ".join(rules)),
        el("p", jumps),
        el("footer", el("p", facts or None), (team.seat().icon for team in TEAMS[:4])),
    )
