"""The table on which a game is played."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from typing import Any, TypeAlias

from nbgames._checks import listed, one_of, shown, switch
from nbgames.drawing.boards import catalogue
from nbgames.drawing.pictures import state_svg
from nbgames.engine.streams import checked_seed
from nbgames.files import atomic, saves
from nbgames.gameplay.match import Match
from nbgames.rules.game import Game, start_of
from nbgames.rules.state import IllegalMove, State
from nbgames.widgets.table.chooser import Chooser, all_boards
from nbgames.widgets.table.export import replay_page
from nbgames.widgets.table.model import SPEEDS, Settings, TableModel
from nbgames.widgets.table.panel import TablePanel

Seats: TypeAlias = Sequence[str | Callable[[State], Any]] | None


class Table(TablePanel):
    """A game in progress, as a widget. `nb.play` makes one, and describes the arguments.

    Play by clicking, or from Python while the picture follows. `state` is the game's `State`
    (None while the chooser is open), and `table.observe(function, "state")` follows it.

    Computer players are paced by the browser. From Python, each call takes exactly one step,
    for whoever is to play:

        while not table.state.is_over:
            table.roll() if table.state.chances else table.move(table.state.moves[0])
    """

    def __init__(
        self,
        game: Game | State | None = None,
        seats: Seats = None,
        *,
        seed: int | None = None,
        odds: bool = False,
        real_dice: bool = False,
        speed: str = "normal",
        auto_move: bool = False,
        roll_off: bool = False,
    ) -> None:
        settings = Settings(
            speed=one_of("speed", speed, tuple(SPEEDS)),
            real_dice=switch("real_dice", real_dice),
            auto_move=switch("auto_move", auto_move),
            roll_off=switch("roll_off", roll_off),
        )
        chooser = None
        if game is None:
            if seats is not None:
                raise ValueError('Seats need a game: nb.play(nb.Ludo(), ["Ada", "random"]).')
            chooser = Chooser(seed if seed is None else checked_seed(seed))
            match = chooser.match("tic-tac-toe")  # Hidden until a game is chosen.
        else:
            match = Match(start_of(game, "play"), seats, seed)
            if roll_off:
                match.hold_roll_off()
        super().__init__(match, settings, odds=switch("odds", odds), chooser=chooser)

    @classmethod
    def _of(cls, match: Match, *, odds: bool = False) -> "Table":
        """A table with a match that is already under way."""
        table = cls.__new__(cls)
        TablePanel.__init__(table, match, Settings(), odds=switch("odds", odds), chooser=None)
        return table

    @property
    def history(self) -> tuple[Any, ...]:
        """The outcomes and moves so far. Giving each to `state.after` replays the game."""
        return () if self._is_choosing else self._model.match.history

    @property
    def seed(self) -> int:
        """The seed of the dice: the one that was given, or else the one that was drawn."""
        return self._model.match.seed

    def roll(self, outcome: Any = None) -> Any:
        """Roll for whoever is to play, and return what came up. Give `outcome` for real dice."""
        with self._changing():
            model = self._chosen()
            step = model.match.roll(outcome)
            model.played(step)
        return step.action

    def move(self, move: Any = None) -> Any:
        """Make one of `state.moves`, and return it. With none given, the seat's bot chooses."""
        with self._changing():
            model = self._chosen()
            match, moves = model.match, model.state.moves
            if move is None and moves and None not in moves:
                if match.player.bot is None:
                    raise IllegalMove("A person is to choose: give one of table.state.moves.")
                step = match.advance()
            else:
                step = match.move(move)
            model.played(step)
        return step.action

    def undo(self) -> None:
        """Go back to when a person last had something to do; among computers, by one step.

        A roll that is taken back comes up the same again. At the start, nothing happens.
        """
        with self._changing():
            self._on_undo(None)

    def redo(self) -> None:
        """Take back an `undo`."""
        with self._changing():
            self._on_redo(None)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the game to a small JSON file, from which `nb.load` goes on as it would have."""
        with self._lock:
            saves.write_match(self._chosen().match, path)

    def export(self, path: str | PathLike[str]) -> None:
        """Write a replay of the game as one HTML file, which needs no kernel and no network."""
        if not isinstance(path, str | PathLike):
            raise ValueError(f'Give the name of a file, such as "game.html", not {shown(path)}.')
        with self._lock:
            atomic.write_text(path, replay_page(self._chosen().match))

    def _chosen(self) -> TableModel:
        if self._is_choosing:
            raise ValueError("Choose a game first, or name one: nb.play(nb.Ludo()).")
        return self._model

    def _summary(self) -> str:
        if self._is_choosing:
            return f"Choose a game: {listed(kind.title for kind in catalogue().values())}."
        model = self._model
        return f"{model.match.game.title}. {model.board.describe(model.state, model.names)}"

    def _picture(self) -> Mapping[str, str]:
        if self._is_choosing:
            return {"image/svg+xml": all_boards()}
        return {"image/svg+xml": state_svg(self._model.state, self._model.tally.move)}
