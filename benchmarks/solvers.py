"""How quick the solvers and the odds are, from empty caches: `python benchmarks/solvers.py`.

Each part runs in a new process. It ends with status 1 if a target is missed.
"""

import os
import random
import resource
import subprocess
import sys
import tempfile
import time

import nbgames as nb

#: The shortest way to lose on the English board, which leaves the most to search.
BLUNDER = [("d2", "d4"), ("d5", "d3"), ("b4", "d4"), ("d3", "d5")]
ODDS = {
    "snakes": lambda: nb.SnakesAndLadders(4),
    "ludo": lambda: nb.Ludo(4),
    "shrek": nb.Shrek,
    "spider": nb.SpiderAndFly,
    "pegs": nb.PegSolitaire,
    "noughts": nb.TicTacToe,
}
missed = []


def report(text, met=True):
    print(f"{'ok  ' if met else 'MISS'} {text}", flush=True)
    missed.extend([] if met else [text])


def timed(task):
    began = time.perf_counter()
    return task(), time.perf_counter() - began


def megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e6 if sys.platform == "darwin" else 1e3)


def peg_search():
    state = nb.PegSolitaire().start()
    for jump in BLUNDER:
        state = state.after(jump)
    found, seconds = timed(lambda: nb.solve(state).can_win)
    report(f"pegs: first call, lost with 28 pegs, {seconds:.2f} s", found is False and seconds < 1)
    luck = random.Random(1)
    for board, empty in (("english", "d4"), ("english", "d3"), ("french", "c1")):
        times, unknown = [], 0
        for _ in range(25):
            state, found = nb.PegSolitaire(board=board, empty=empty).start(), True
            while found and state.moves:
                state = state.after(luck.choice(state.moves))
                found, seconds = timed(lambda state=state: nb.solve(state).can_win)
                times.append(seconds)
            unknown += found is None
        times.sort()
        report(
            f"pegs, {board} from {empty}: {len(times)} positions up to a first loss, median"
            f" {times[len(times) // 2]:.3f} s, slowest {times[-1]:.2f} s, {unknown} not known",
            empty != "d4" or times[-1] < 1,
        )


def peg_count():
    first, again = (timed(lambda: nb.exact(nb.PegSolitaire()))[1] for _ in range(2))
    text = f"pegs left by random play: {first:.1f} s and {megabytes():.0f} MB, then {again:.3f} s"
    report(text, first < 60 and megabytes() < 2000)


def spider():
    game = nb.SpiderAndFly()
    _, seconds = timed(lambda: nb.solve(game, progress=False))
    report(f"Spider & Fly for two: {seconds:.1f} s and {megabytes():.0f} MB")


def small_games():
    games = nb.TicTacToe(), nb.SpiderAndFly(1), nb.Shrek(characters=1), nb.Ludo(tokens=1)
    for game in games:
        report(f"{game!r}: solved in {timed(lambda game=game: nb.solve(game))[1]:.2f} s")
    began = time.perf_counter()
    try:
        nb.solve(nb.Ludo(4))
    except ValueError:
        seconds = time.perf_counter() - began
        report(f"full Ludo: refused in {seconds:.2f} s", seconds < 2)
    else:
        report("full Ludo was not refused", False)


def odds(name):
    from nbgames.gameplay.match import Match
    from nbgames.gameplay.odds.tracker import Odds

    game = ODDS[name]()
    match, table, slices = Match(game.start(), ["sensible"] * game.players, 1), Odds(game), []
    while not match.state.is_over:
        match.advance()
    steps, first = match.steps, None
    middle = next((n for n in range(len(steps) // 3, len(steps)) if steps[n].before.moves[1:]), 9)
    spans = []
    for at in (middle, len(steps)):
        began = last = time.perf_counter()
        table.follow(match.start, steps[:at])
        while table.busy:
            table.work()
            slices.append(time.perf_counter() - last)
            last += slices[-1]
            first = first or (table.now() and last - began)
        spans.append(last - began)
    report(
        f"odds, {game!r}: first answer {first:.2f} s, all {spans[0]:.1f} s,"
        f" review {spans[1]:.1f} s, longest of {len(slices)} slices {1000 * max(slices):.0f} ms",
        max(slices) < 0.1,
    )


def main():
    compiled = ["peg_count", "spider", "odds ludo", "odds spider"]
    parts = ["peg_search", "small_games", "peg_count", "spider", *(f"odds {n}" for n in ODDS)]
    failed = False
    for title, plain, names in (("With Numba", "0", parts), ("Without Numba", "1", compiled)):
        print(title, flush=True)
        for name in names:
            with tempfile.TemporaryDirectory() as cache:
                env = os.environ | {"NBGAMES_CACHE": cache, "NBGAMES_NO_NUMBA": plain}
                run = subprocess.run([sys.executable, __file__, *name.split()], env=env)
                failed |= bool(run.returncode)
    return failed


if __name__ == "__main__":
    if len(sys.argv) > 1:
        globals()[sys.argv[1]](*sys.argv[2:])
    sys.exit(bool(missed) if len(sys.argv) > 1 else main())
