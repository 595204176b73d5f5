"""The ways to open a table."""

from os import PathLike
from typing import TYPE_CHECKING

from nbgames._tracebacks import brief
from nbgames.files.saves import read_match
from nbgames.gameplay.match import MOST_STEPS, Match
from nbgames.rules.game import Game
from nbgames.rules.state import State
from nbgames.widgets.table.widget import Seats, Table

if TYPE_CHECKING:
    from nbgames.simulation.played import PlayedGame


@brief
def play(
    game: Game | State | None = None,
    seats: Seats = None,
    *,
    seed: int | None = None,
    odds: bool = False,
    real_dice: bool = False,
    speed: str = "normal",
    auto_move: bool = False,
    roll_off: bool = False,
) -> Table:
    """A table on which to play a game, from its start or from any state. With none, a chooser.

    - `seats`: for each player, a person's name, a bot ("random", "sensible", "expert" or
      "perfect") or a function from a state to a move. By default, you play sensible bots.
    - `seed`: the same seed gives the same dice.
    - `odds`: show the chances on the board, of each move, and of each player winning.
    - `real_dice`: every throw is made with real dice, and typed in.
    - `speed`: "slow", "normal", "fast" or "instant".
    - `auto_move`: a single forced move plays itself.
    - `roll_off`: the highest throw starts.
    """
    return Table(
        game,
        seats,
        seed=seed,
        odds=odds,
        real_dice=real_dice,
        speed=speed,
        auto_move=auto_move,
        roll_off=roll_off,
    )


@brief
def load(
    path: str | PathLike[str], *, game: Game | None = None, seats: Seats = None, odds: bool = False
) -> Table:
    """A table with the game that `table.save` or the download button wrote.

    A saved game holds no code, so give `game` if it was a game of your own, and `seats` if a bot
    of your own played. `seats` may also put other players in the old ones' places.
    """
    return Table._of(read_match(path, game=game, seats=seats), odds=odds)


def replay(played: "PlayedGame") -> Table:
    """A table at the start of a simulated game, ready to be stepped through."""
    rollouts = played._rollouts
    seats = [bot.name if bot.is_built_in else bot for bot in rollouts.bots]
    match = Match(rollouts.start, seats, played.seed, played.number)
    for step in played._steps[:MOST_STEPS]:
        if step.before.moves:
            match.move(step.action)
        else:
            match.roll()
    match.go_to(0)
    return Table._of(match)
