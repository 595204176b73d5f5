"""Prints seeded results that must be the same in Pyodide, whose integers have 32 bits.

`.ci/pyodide` compares them. They leave out what needs SciPy, which has no wheel for it.
"""

import hashlib

import nbgames as nb
from nbgames.drawing.boards import catalogue
from nbgames.files import saves
from nbgames.gameplay.match import Match
from nbgames.solvers.base.limits import finish
from nbgames.solvers.games.pegs.counts import count_job

if __name__ == "__main__":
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
    state = nb.PegSolitaire().start()
    for _ in range(4):
        solution = nb.solve(state, progress=False)
        print(solution.can_win, solution.hint)
        for _ in range(4):
            state = state.after(state.moves[-1])
    print(finish(count_job(state)).positions)
