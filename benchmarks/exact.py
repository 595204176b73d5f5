"""How quickly nb.exact answers and refuses: `python benchmarks/exact.py`.

Times are of the processor, and are also given as multiples of simulating 10,000 games of the
standard board in the same run. The two slowest answers are checked against known figures.
"""

import math
import os
import random
import tempfile
import time
from collections.abc import Callable

import nbgames as nb
from nbgames.solvers.base.limits import TooBig
from nbgames.solvers.games.snakes import one_piece


def seconds(work: Callable[[], object]) -> float:
    one_piece._one_piece_for.cache_clear()
    started = time.process_time()
    work()
    return time.process_time() - started


def answer(game: nb.Game) -> object:
    true = nb.exact(game)
    return true.win_chances, true.turns.mean, true.turns.median


def everything(game: nb.Game) -> object:
    true = nb.exact(game)
    maps = true.turns_left, true.visits, true.jumps_taken, true.jump_chances
    return str(true), [dict(each) for each in maps], true.shortest, true.piece_after(20)


def refusal(game: nb.Game) -> None:
    try:
        nb.exact(game)
    except TooBig:
        return
    raise SystemExit(f"{game} should have been refused.")


def english_pegs() -> None:
    true = nb.exact(nb.PegSolitaire())
    assert math.isclose(true.pegs_left.mean, 7.64180321, rel_tol=1e-9)
    assert math.isclose(true.win_chances[0], 2.697763915e-08, rel_tol=1e-9)


def two_spiders() -> None:
    true = nb.exact(nb.SpiderAndFly())  # A million simulated games gave 51.667 turns and 52.10%.
    assert abs(true.turns.mean - 51.667) < 0.05 and abs(true.win_chances[0] - 0.5210) < 0.002


def main() -> None:
    board, luck = nb.SnakesAndLadders, random.Random(1)
    jumps = {foot: luck.randrange(1, 10_000) for foot in luck.sample(range(1, 10_000), 1_000)}
    cases: dict[str, Callable[[], object]] = {
        "standard board, 4 players": lambda: answer(board(4)),
        "the same, with every extra": lambda: everything(board(4)),
        "10,000 bare squares, 4 players": lambda: answer(board(4, squares=10_000)),
        "the same, with 1,000 jumps": lambda: answer(board(4, squares=10_000, jumps=jumps)),
        "refusing full Ludo": lambda: refusal(nb.Ludo(4)),
        "tic-tac-toe": lambda: answer(nb.TicTacToe()),
        "Ludo with one token each": lambda: answer(nb.Ludo(tokens=1)),
        "English peg solitaire": english_pegs,
        "Spider & Fly for two": two_spiders,
    }
    answer(board(squares=10))  # Imports and compiling are not what is measured.
    nb.simulate(board(4), games=10_000, seed=0, workers=1)
    unit = seconds(lambda: nb.simulate(board(4), games=10_000, seed=1, workers=1))
    print(f"{'simulating 10,000 games':34}{unit:8.3f} s")
    for name, work in cases.items():
        taken = seconds(work)
        print(f"{name:34}{taken:8.3f} s{taken / unit:9.1f} ×", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NBGAMES_CACHE"] = folder
        main()
