"""A machine of matchboxes and beads that learns tic-tac-toe, after Donald Michie's MENACE.

It has a box for each position, with beads for each move. It draws a bead to move, and after the
game it adds beads like those that it drew, or takes them away. It knows nothing else.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, Final, NamedTuple, TypeAlias

from nbgames.bots.bot import Bot
from nbgames.engine.jobs import Job
from nbgames.engine.streams import BOTS, DICE, Stream
from nbgames.rules.state import State, Step
from nbgames.rules.tictactoe import TicTacToe
from nbgames.solvers.games.tictactoe import TURNINGS, usual_turning

RESULTS: Final = ("win", "draw", "loss")
#: The beads for each move in a new box, on the machine's first turn, its second, and so on.
NEW_BEADS: Final = (8, 4, 2, 1)

#: A box's label: the machine's mark, and the cells in their usual turning.
Label: TypeAlias = tuple[str, tuple[str, ...]]
Beads: TypeAlias = dict[int, int]


class Draw(NamedTuple):
    """One bead drawn: in what state, from which beads, and the cell that it stood for."""

    state: State
    beads: Beads
    cell: int


class MatchboxBot(Bot):
    """Plays by the beads in some boxes. Playing does not change them."""

    name = "matchboxes"
    is_built_in = False

    def __init__(self, boxes: Mapping[Label, Beads]) -> None:
        self.boxes = {label: dict(beads) for label, beads in boxes.items()}

    def inside(self, label: Label) -> Beads:
        """The beads in a box, for each cell of its label."""
        return self.boxes.get(label) or new_box(label)

    def beads(self, state: State) -> Beads:
        """The beads for each cell, as the board lies. Of cells that are alike, one has them."""
        if not isinstance(state, State) or not isinstance(state.game, TicTacToe):
            raise ValueError(
                "The matchboxes know only tic-tac-toe. Give a state of nb.TicTacToe()."
            )
        label, way = label_of(state)
        inside = self.inside(label)
        return {} if state.is_over else dict(sorted((way[at], n) for at, n in inside.items()))

    def choose(self, state: State, stream: Stream) -> int:
        cells, counts = zip(*self.beads(state).items(), strict=True)
        return int(cells[stream.pick(counts)])

    def chances(self, state: State) -> dict[Any, Fraction]:
        beads = self.beads(state)
        return {cell: Fraction(n, sum(beads.values())) for cell, n in beads.items() if n}


class Bout:
    """One game of the machine's, and the beads that it has drawn in it."""

    def __init__(self, machine: "Machine") -> None:
        self._machine, self.state = machine, machine.game.start()
        self.luck, self.other_luck = (
            Stream.of(machine.seed, len(machine.results), purpose) for purpose in (DICE, BOTS)
        )
        self.draws: list[Draw] = []
        #: The opponent's moves.
        self.played: list[Any] = []
        self.last: Step | None = None
        self.result: str | None = None
        self._reply()

    def play(self, cell: object) -> None:
        """The opponent's move, then the machine's, and at the end the learning."""
        self._advance(cell)
        self.played.append(cell)
        self._reply()

    def _reply(self) -> None:
        machine, state = self._machine, self.state
        if state.moves and state.player == machine.seat:
            cell = machine.player.choose(state, self.luck)
            if len(state.moves) > 1:
                self.draws.append(Draw(state, machine.player.beads(state), cell))
            self._advance(cell)
        if self.state.is_over:
            won = self.state.winner == machine.seat
            self.result = "win" if won else "draw" if self.state.is_draw else "loss"
            machine.learn(self.draws, self.result)

    def _advance(self, cell: object) -> None:
        self.last = self.state._step(cell)
        self.state = self.last.after


class Machine:
    """The boxes as they learn. A seed and a number of games always give the same beads."""

    game: Final = TicTacToe()

    def __init__(self, seat: int, rewards: Sequence[int], seed: int) -> None:
        self.seat, self.seed = seat, seed
        self.rewards = dict(zip(RESULTS, rewards, strict=True))
        self.player = MatchboxBot({})
        #: How often each box has been opened, and each game's place in RESULTS.
        self.uses: dict[Label, int] = {}
        self.results = bytearray()

    def train_job(self, opponent: Bot) -> Job[Bout]:
        """One game against a bot."""
        bout = Bout(self)
        while not bout.result:
            bout.play((yield from opponent.choose_job(bout.state, bout.other_luck)))
        return bout

    def learn(self, draws: Sequence[Draw], result: str) -> None:
        """Reward each bead that was drawn. A box that runs empty is filled as new."""
        boxes, uses, games = {}, {}, len(self.results)
        for state, _, cell in draws:
            label, way = label_of(state)
            box = dict(self.player.inside(label))
            box[way.index(cell)] = max(box[way.index(cell)] + self.rewards[result], 0)
            boxes[label] = box if any(box.values()) else new_box(label)
            uses[label] = self.uses.get(label, 0) + 1
        try:
            self._note(boxes, uses, games, result)
        except BaseException:  # An interrupt must not leave a game half learnt.
            self._note(boxes, uses, games, result)
            raise

    def _note(
        self, boxes: dict[Label, Beads], uses: dict[Label, int], at: int, result: str
    ) -> None:
        """Doing this twice is the same as doing it once."""
        self.player.boxes.update(boxes)
        self.uses.update(uses)
        self.results[at:] = [RESULTS.index(result)]


def label_of(state: State) -> tuple[Label, tuple[int, ...]]:
    """A state's box, and the cell of the board for each cell of the label."""
    cells, way = usual_turning(state.cells)
    return ("XO"[state.player], cells), way


def turn_of(label: Label) -> int:
    """On which of its turns, from 0, the machine opens a box."""
    return label[1].count(label[0])


def new_box(label: Label) -> Beads:
    """The same number of beads for each move that is really different."""
    return dict.fromkeys(_different_moves(label[1]), NEW_BEADS[min(turn_of(label), 3)])


@cache
def _different_moves(cells: tuple[str, ...]) -> list[int]:
    same = [way for way in TURNINGS if tuple(cells[at] for at in way) == cells]
    return [at for at in range(9) if not cells[at] and at == min(way[at] for way in same)]
