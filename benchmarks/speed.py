"""The simulator's speed, as ratios measured in one run: `python benchmarks/speed.py`.

Four players, random play, counting wins and turns only. Needs the `bench` extra and a C compiler.
It ends with status 1 if a target is missed, or could not be measured. Run it on a quiet machine.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbgames as nb

SOURCE = Path(__file__).with_name("races.c")
REPEATS = 5
#: Each game, its name in races.c, the games in one timing, and the least ratio to C.
RACES = [
    (nb.Ludo(4), "ludo", 30_000, 0.5),
    (nb.Shrek(4), "shrek", 8_000, 0.5),
    (nb.SpiderAndFly(4), "spider", 250_000, 0.5),
    (nb.SnakesAndLadders(4), "snakes", 2_000_000, 0.25),
]
FIRST_ANSWER = """
import time
began = time.perf_counter()
import nbgames as nb
nb.simulate(nb.Ludo(4), games=1000, seed=1, progress=False)._repr_html_()
print(time.perf_counter() - began)
"""
PEAK_MEMORY = """
import re, sys
import nbgames as nb
nb.simulate(nb.SnakesAndLadders(4), games=int(sys.argv[1]), seed=1, progress=False)
print(int(re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1]) / 1024)
"""
missed = []


def report(what, value, *, least=None, most=None, note=""):
    met = value >= least if most is None else value <= most
    target = f"at least {least}" if most is None else f"at most {most}"
    print(f"{'ok  ' if met else 'MISS'} {what}: {value:,.2f} ({target}){note and '; '}{note}")
    if not met:
        missed.append(what)


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def our_rate(game, games, workers=1, **options):
    options |= {"seed": 1, "workers": workers, "progress": False}
    return games / seconds(lambda: nb.simulate(game, games, **options))


def best_of(*rates):
    """The best of each rate, taken in turns so that a busy moment harms all alike."""
    return [
        max(column) for column in zip(*([r() for r in rates] for _ in range(REPEATS)), strict=True)
    ]


def against_c(folder):
    program = folder / "races"
    compiler = os.environ.get("CC", "gcc")
    subprocess.run([compiler, "-O3", "-march=native", SOURCE, "-o", program, "-lm"], check=True)

    def compare(game, name, games, least):
        def c_rate():
            output = subprocess.check_output([program, name, "4", str(games)])
            return json.loads(output)["games_per_s"]

        ours, theirs = best_of(lambda: our_rate(game, games), c_rate)
        note = f"{ours:,.0f} games/s against {theirs:,.0f}"
        report(f"{game.title} / C", ours / theirs, least=least, note=note)

    for race in RACES:
        compare(*race)


def against_other_ludos():
    """Their rules differ a little from ours, so moves a second are given too."""
    game = nb.Ludo(4)
    counted = nb.simulate(game, 2000, seed=1, progress=False)
    our_moves = float(counted.count("landed").mean)
    for name, (rate, moves), least in [("OpenSpiel maedn", maedn(), 6), ("ludopy", ludopy(), 400)]:
        ours, theirs = best_of(lambda: our_rate(game, 30_000), rate)
        note = (
            f"{ours:,.0f} games/s against {theirs:,.1f}; {ours * our_moves:,.0f} moves/s against"
            f" {theirs * moves:,.0f}, {ours * our_moves / (theirs * moves):,.1f} times"
        )
        report(f"Ludo / {name}", ours / theirs, least=least, note=note)


def maedn():
    """Its rate in its own C++ loop, and the moves in a game (passes are not counted)."""
    import pyspiel

    game = pyspiel.load_game("maedn", {"players": 4})
    bots = [pyspiel.make_uniform_random_bot(seat, seat + 1) for seat in range(4)]
    moves = 0
    for seed in range(30):
        played, state = game.new_initial_state(), game.new_initial_state()
        pyspiel.evaluate_bots(played, bots, seed)
        for action in played.history():
            moves += not state.is_chance_node() and "pass" not in state.action_to_string(action)
            state.apply_action(action)

    def play(games=1000):
        for seed in range(games):
            pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)

    return lambda: 1000 / seconds(play), moves / 30


def ludopy():
    """Its rate, and the moves in a game."""
    from ludopy import Game

    luck = random.Random(1)

    def play(games=10):
        moves = 0
        for _ in range(games):
            game, won = Game(), False
            while not won:
                movable = game.get_observation()[0][1]
                moves += len(movable) > 0
                won = game.answer_observation(luck.choice(movable) if len(movable) else -1)[-1]
        return moves / games

    return lambda: 10 / seconds(play), play()


def threads():
    def compare(game, games):
        one, two = best_of(lambda: our_rate(game, games), lambda: our_rate(game, games, 2))
        note = f"{two:,.0f} games/s against {one:,.0f}"
        report(f"{game.title}, two threads / one", two / one, least=1.7, note=note)

    for game, _, games, _ in RACES:
        compare(game, 3 * games)


def fresh_python(code, *arguments, cache):
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"}
    environment["NBGAMES_CACHE"] = str(cache)
    command = [sys.executable, "-c", code, *map(str, arguments)]
    return float(subprocess.check_output(command, env=environment))


def starting(folder):
    cold = [fresh_python(FIRST_ANSWER, cache=folder / str(n)) for n in range(3)]
    warm = [fresh_python(FIRST_ANSWER, cache=folder / str(n)) for n in range(3)]
    report("First 1,000 games of Ludo on an empty cache, seconds", min(cold), most=3)
    report("The same in a new process after that, seconds", min(warm), most=1)


def memory(folder):
    fresh_python(PEAK_MEMORY, 10**5, cache=folder / "0")  # Compiling takes memory of its own.
    few, many = (fresh_python(PEAK_MEMORY, n, cache=folder / "0") for n in (2 * 10**6, 2 * 10**7))
    note = f"{many:.0f} MB against {few:.0f}"
    report("Peak memory, 20 million games / 2 million", many / few, most=1.2, note=note)


def main():
    for game, _, games, _ in RACES:
        our_rate(game, games)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        against_c(folder)
        against_other_ludos()
        threads()
        starting(folder)
        if sys.platform == "linux":
            memory(folder)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
