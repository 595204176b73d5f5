"""`nb.Matchboxes`: a machine that learns tic-tac-toe as you watch."""

from collections.abc import Mapping, Sequence
from time import perf_counter
from typing import Any, Final

from markupsafe import Markup

from nbgames._checks import as_whole, counted, one_of, whole_number
from nbgames.bots.bot import Bot
from nbgames.bots.matchbox_machine import RESULTS, Bout, Machine, MatchboxBot
from nbgames.bots.roster import resolve
from nbgames.drawing.boards import board_for
from nbgames.drawing.markup import el, join
from nbgames.engine.jobs import SLICE, Task, finish
from nbgames.engine.streams import checked_seed
from nbgames.rules.game import Game
from nbgames.rules.race import entries
from nbgames.rules.state import State
from nbgames.widgets.base import controls
from nbgames.widgets.base.kept import KeptPanel
from nbgames.widgets.base.slips import explains_slips
from nbgames.widgets.matchboxes import view
from nbgames.widgets.matchboxes.snapshot import filled, written

_MOST_AT_ONCE: Final = 100_000
_OPPONENTS: Final = ("random", "sensible", "perfect")
#: For each button's number of games: how many are played at a tick, and the pause between ticks.
_LESSONS: Final = {1: (1, 0), 10: (1, 600), 100: (4, 150), 1_000: (25, 100)}
_ENDINGS: Final = {"win": "the machine won", "draw": "a draw", "loss": "the machine lost"}


def _cure(extra: Any) -> str:
    if (games := as_whole(extra)) and 1 < games <= _MOST_AT_ONCE:
        return f"To practise, write machine = nb.Matchboxes() and then machine.train({games})."
    return ""


class Matchboxes(KeptPanel):
    """A machine of matchboxes and beads that learns tic-tac-toe from its wins and losses.

    Play against it by clicking, or let it practise against an `opponent`: a bot's name, or a
    function from a state to a move. With `seat=0` the machine is X and starts; with 1 it is O.
    `rewards` are the beads that a move gains after a win, a draw and a loss.

    >>> import nbgames as nb
    >>> machine = nb.Matchboxes(seed=1)
    >>> machine.beads()
    {0: 8, 1: 8, 4: 8}
    """

    _kind = "matchboxes"
    _styles = ("fit", "widths")
    _fresh_only = frozenset({"move"})

    @explains_slips(_cure)
    def __init__(
        self,
        opponent: object = "random",
        *,
        seat: int = 0,
        rewards: Sequence[int] = (3, 1, -1),
        seed: int | None = None,
    ) -> None:
        needed = "rewards are three numbers of beads, for a win, a draw and a loss: (3, 1, -1)"
        beads = [whole_number("A reward", n, -100, 100) for n in entries(rewards, 3, needed)]
        self._machine = Machine(Machine.game._seat("seat", seat), beads, checked_seed(seed))
        if isinstance(opponent, Game) or (
            isinstance(opponent, type) and issubclass(opponent, Game)
        ):
            raise ValueError("The machine always plays tic-tac-toe. Write just nb.Matchboxes().")
        if cure := _cure(opponent):
            raise ValueError(f'An opponent is a bot, such as "perfect", not a number. {cure}')
        self._given_seed = seed
        #: The machine as it was before it last forgot everything.
        self._forgotten: Machine | None = None
        self._opponent = resolve(opponent, Machine.game)
        self._opponents = {name: resolve(name, Machine.game) for name in _OPPONENTS}
        self._opponents[self._opponent.name] = self._opponent
        self._bout, self._against_you = Bout(self._machine), True
        self._left, self._lesson = 0, _LESSONS[1]
        self._game: Task[Bout] | None = None
        self._turn = self._page = 0
        super().__init__("Matchbox machine")

    @property
    def games(self) -> int:
        """How many games it has learnt from."""
        return len(self._machine.results)

    @property
    def results(self) -> tuple[str, ...]:
        """Each game's result for the machine, in order: "win", "draw" or "loss"."""
        return tuple(RESULTS[kind] for kind in self._machine.results)

    @property
    def seed(self) -> int:
        """The seed that repeats its luck."""
        return self._machine.seed

    @property
    def bot(self) -> Bot:
        """The machine as it is now, as a bot for `nb.play`, `nb.simulate` or `nb.exact`.

        It is a copy, which learns no more.
        """
        return MatchboxBot(self._machine.player.boxes)

    def beads(self, state: State | None = None) -> dict[int, int]:
        """The beads for each cell in a state's box, or else in the box for the empty board."""
        return self._machine.player.beads(Machine.game.start() if state is None else state)

    def train(self, games: int = 100, *, opponent: object = None) -> None:
        """Play so many games, and learn from each. Without `opponent`, it is the present one."""
        games = whole_number("games", games, 0, _MOST_AT_ONCE)
        bot = self._opponent if opponent is None else resolve(opponent, Machine.game)
        with self._changing():
            self._on_stop(None)
            for _ in range(games):
                self._bout, self._against_you = finish(self._machine.train_job(bot)), False

    def reset(self) -> None:
        """Put every box back as it was when new."""
        with self._changing():
            old = self._machine
            self._machine = Machine(old.seat, list(old.rewards.values()), old.seed)
            self._page, self._forgotten = 0, old if old.results else self._forgotten
            self._on_play(None)

    # Kept work

    def _subject(self) -> str:
        machine = self._machine
        return f"{machine.seat} {machine.rewards} {self._given_seed} {self._opponent.name}"

    def _moves(self) -> list[int]:
        """The person's moves in a game that is not over."""
        return self._bout.played[:] if self._against_you and not self._bout.result else []

    def _amount(self) -> str:
        if self.games:
            return f"a machine that has played {counted(self.games, 'game')}"
        return "a first game" if self._moves() else "cleared work" if self._forgotten else ""

    def _snapshot(self) -> dict[str, Any]:
        return {
            "seed": str(self.seed),
            "machine": written(self._machine),
            "forgotten": self._forgotten and written(self._forgotten),
            "moves": self._moves(),
            "opponent": self._opponent.name,
        }

    def _restore(self, snapshot: Any) -> None:
        made = self._machine.seat, list(self._machine.rewards.values()), int(snapshot["seed"])
        self._machine = filled(snapshot["machine"], Machine(*made))
        self._forgotten = snapshot["forgotten"] and filled(snapshot["forgotten"], Machine(*made))
        self._opponent = self._opponents.get(snapshot["opponent"], self._opponent)
        self._on_play(None)
        for cell in snapshot["moves"]:
            self._bout.play(cell)

    def _afresh(self, first: Any) -> None:
        self._restore(first | {"seed": checked_seed(self._given_seed)})

    # Clicks

    def _on_move(self, cell: object) -> None:
        if not self._against_you or self._bout.result:
            raise ValueError('Press "Play against it" to start a game.')
        self._bout.play(_number("A cell", cell, 8))

    def _on_play(self, _: object) -> None:
        self._on_stop(None)
        self._bout, self._against_you = Bout(self._machine), True

    def _on_train(self, games: object) -> None:
        count = int(one_of("The number of games", games, [str(n) for n in _LESSONS]))
        self._left, self._lesson = min(self._left + count, _MOST_AT_ONCE), _LESSONS[count]
        self._tick()

    def _on_stop(self, _: object) -> None:
        self._left, self._game = 0, None

    def _on_reset(self, _: object) -> None:
        self.reset()

    def _on_swap(self, _: object) -> None:
        if earlier := self._forgotten:
            self._machine, self._forgotten = earlier, self._machine if self.games else None
            self._on_play(None)

    def _on_opponent(self, name: object) -> None:
        self._opponent = self._opponents[one_of("The opponent", name, list(self._opponents))]
        self._game = None

    def _on_turn(self, turn: object) -> None:
        self._turn, self._page = _number("The move", turn, len(view.TURNS) - 1), 0

    def _on_page(self, page: object) -> None:
        self._page = _number("The page", page, 99)

    def _pace(self) -> int | None:
        return (0 if self._game else self._lesson[1]) if self._left else None

    def _tick(self) -> None:
        until, last = perf_counter() + SLICE, max(self._left - self._lesson[0], 0)
        while self._left > last and perf_counter() < until:
            self._game = self._game or Task(self._machine.train_job(self._opponent))
            try:
                if self._game.run():
                    self._bout, self._against_you = self._game.result, False
                    self._left, self._game = self._left - 1, None
            except Exception:  # An opponent that fails would fail at every tick.
                self._on_stop(None)
                raise

    # Drawing

    def _draw(self) -> Mapping[str, object]:
        machine, bout = self._machine, self._bout
        playing = self._against_you and not bout.result and not self._left
        sizes = (controls.button(counted(n, "game"), "train", n) for n in _LESSONS)
        names = {name: name for name in self._opponents}
        return {
            "title": el("h3", "The matchbox machine"),
            "status": el("p", self._status()),
            "controls": join(
                controls.row(
                    controls.button("Play against it", "play", main=True),
                    controls.button("Forget everything", "reset", enabled=self.games > 0),
                    self._bring_back(),
                ),
                controls.row(
                    controls.select("Practise against", "opponent", names, self._opponent.name),
                    sizes,
                    controls.button("Stop", "stop", enabled=self._left > 0),
                ),
            ),
            "board": view.slate(bout, playable=playing),
            "trail": view.trail(machine, bout),
            "curve": view.curve(machine),
            "shelves": view.shelves(machine, self._turn, self._page),
        }

    def _bring_back(self) -> Markup | None:
        if not self._forgotten:
            return None
        hint = f"Bring back what it learnt from {counted(len(self._forgotten.results), 'game')}"
        return controls.button("Other machine" if self.games else "Undo", "swap", title=hint)

    def _status(self) -> str:
        machine, bout = self._machine, self._bout
        if self._left:
            return f"Practising against {self._opponent.name}…"
        if bout.result:
            ending = (
                "you won" if self._against_you and bout.result == "loss" else _ENDINGS[bout.result]
            )
            change = view.change(machine, bout.result)
            return f"Game {self.games:,}: {ending}, so each of the machine's moves {change}."
        names = ["The machine" if seat == machine.seat else "You" for seat in range(2)]
        told = board_for(machine.game).tell(bout.last, names) if bout.last else ""
        return f"{told} Your turn: you are {'OX'[machine.seat]}.".strip()

    def _summary(self) -> str:
        machine = self._machine
        text = f"A matchbox machine that plays {'XO'[machine.seat]}. {view.score(machine)}."
        if not machine.seat:
            text += " Beads for its first move: corner {:,}, edge {:,}, centre {:,}.".format(
                *self.beads().values()
            )
        return text

    def _picture(self) -> Mapping[str, str]:
        if self.games:
            return {"image/svg+xml": view.chart(self._machine)}
        return {"image/svg+xml": view.first_box(self._machine)}


def _number(name: str, value: object, most: int) -> int:
    typed = isinstance(value, str) and value.isascii() and value.isdigit() and len(value) < 4
    return whole_number(name, int(str(value)) if typed else value, 0, most)
