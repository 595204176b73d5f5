"""Prints seeded results that must be the same in Pyodide, whose integers have 32 bits.

`.ci/pyodide` compares them. In Pyodide it also fails unless every WebAssembly module did some of
the work, and no built-in game went without one.
"""

import hashlib
import sys
from itertools import product
from unittest.mock import patch

import nbgames as nb
from nbgames.bots.perfect import has_judge
from nbgames.bots.rollouts import Rollouts
from nbgames.drawing.boards import catalogue
from nbgames.engine import webassembly
from nbgames.engine.loop import play_games
from nbgames.files import saves
from nbgames.gameplay.match import Match
from nbgames.rules import tictactoe
from nbgames.rules.kernel import PLAYER, end_game
from nbgames.rules.kernel_game import KernelGame
from nbgames.solvers.base.limits import finish
from nbgames.solvers.games.pegs import counts
from nbgames.solvers.games.spider.best_play import kept_table
from tests.games import GAMES

IN_PYODIDE = sys.platform == "emscripten"
BUILT_IN = [game for game in GAMES if isinstance(game, KernelGame)]


def digest(*arrays):
    return hashlib.sha256(b"".join(one.tobytes() for one in arrays if one is not None)).hexdigest()


def play():
    for kind in catalogue().values():
        game = kind()
        bots = ["sensible", "random"][: game.players]
        print(nb.simulate(game, 20, seed=1, bots=bots, progress=False))
        match = Match(game.start(), bots, seed=1)
        while not match.state.is_over:
            match.advance()
        state = saves.parse_match("game.json", saves.match_text(match)).state
        print(state, hashlib.sha256(state._repr_svg_().encode()).hexdigest())
    print(nb.Die(6).sample(10**6, seed=1))


def simulate():
    """Every number of every game, with a seed and game numbers that need all 64 bits."""
    for game in BUILT_IN:
        seatings = ["random", "sensible"]
        if has_judge(game):
            seatings += ["perfect", ["perfect", "sensible"][: game.players]]
        for bots, notes in product(seatings, (False, True)):
            rollouts = Rollouts(game.start(), bots)
            assert rollouts.ready(notes=notes, wait=True), (game, bots, webassembly.missed)
            batch = rollouts.batch(2**64 - 3, 2**33, 500, notes=notes)
            print(game, bots, digest(batch.results, batch.notes))
        print(game, digest(Rollouts(game.start(), "expert", 60).batch(1, 0, 1, notes=True).notes))


def solve():
    print(digest(kept_table(nb.SpiderAndFly()).chances))  # The perfect bot has made it.
    state = nb.PegSolitaire().start()
    for _ in range(4):
        solution = nb.solve(state, progress=False)
        print(solution.can_win, solution.hint)
        for _ in range(4):
            state = state.after(state.moves[-1])
    print(finish(counts.count_job(state)).positions)
    with patch.multiple(counts, _WORTH_COMPILING=100, _check=lambda sizes, widest: None):
        left, _, positions = finish(counts.count_job(state))
    print(positions, {pegs: f"{chance:.11e}" for pegs, chance in left.items()})


def work_out():
    """What SciPy does natively is done there by NumPy and two compiled loops."""
    slow = nb.SnakesAndLadders(jumps={square: 1 for square in range(10, 95) if square % 6})
    spider = nb.SpiderAndFly().position([[22, 28], [21, 26]])
    for start in (slow, nb.Ludo(tokens=1), spider):
        true = nb.exact(start)
        numbers = true.win_chances[0], true.turns.mean, true.turns.sd, true.turns[200]
        print(*(f"{number:.8e}" for number in numbers))


class _Sudden(tictactoe._TicTacToe):
    def play(self, s, move, log):
        return end_game(s, s[PLAYER])


class Sudden(nb.TicTacToe):
    """The first mark wins."""

    _kernel = _Sudden(*nb.TicTacToe()._kernel)


def change_the_rules():
    rollouts = Rollouts(Sudden().start(), "random")
    assert not rollouts.is_ready
    assert rollouts.rows(1, 0, 50, native=True) == ([0] * 50, [1] * 50, [1] * 50)
    with patch.object(tictactoe, "DRAWN", 1), patch.object(play_games, "_versions", {}):
        rollouts = Rollouts(nb.TicTacToe().start(), "random")
        assert not rollouts.is_ready
        assert set(rollouts.rows(1, 0, 100, native=True).winners) == {0, 1}


def watched(load, used):
    """`webassembly.load`, noting the modules that are called."""

    def watching(function, arguments):
        name, call = webassembly.module_name(function, arguments), load(function, arguments)
        return call and (lambda *given: used.add(name) or call(*given))

    return watching


if __name__ == "__main__":
    used = set()
    with patch.object(webassembly, "load", watched(webassembly.load, used)):
        play()
        simulate()
        solve()
        work_out()
    if IN_PYODIDE:
        assert not webassembly.missed, webassembly.missed
        unused = {path.stem for path in webassembly.FOLDER.glob("*.wasm")} - used
        assert used and not unused, unused
        change_the_rules()
