import subprocess
import sys
import threading
from fractions import Fraction

import pytest

import nbgames as nb
from nbgames.engine import background
from nbgames.engine.jobs import finish
from nbgames.gameplay.match import Match
from nbgames.gameplay.odds import estimated, scheduler
from nbgames.gameplay.odds.capture_risk import THOROUGH, risk_job
from nbgames.gameplay.odds.landings import landings
from nbgames.gameplay.odds.playouts import Playouts
from nbgames.gameplay.odds.tracker import Odds
from tests.games import GAMES
from tests.pig import Pig
from tests.solvers.checks import played

SIXTH = Fraction(1, 6)


@pytest.fixture
def hasty(monkeypatch):
    monkeypatch.setattr(scheduler, "_GAMES", (100, 300))
    monkeypatch.setattr(scheduler, "_GAMES_FOR_THE_CHART", (20, 40))


def steps_of(state, actions):
    steps = []
    for action in actions:
        steps.append((steps[-1].after if steps else state)._step(action))
    return steps


def whole_game(start, seed=1):
    match = Match(start, ["random"] * start.game.players, seed)
    while not match.state.is_over:
        match.advance()
    return match.steps


def settled(start, steps=(), odds=None, **options):
    odds = odds or Odds(start.game)
    odds.follow(start, steps, **options)
    while odds.busy:
        odds.work()
    return odds


def squares(state):
    return {landing.square: landing.chance for landing in landings(state).squares}


def test_landings_follow_snakes_ladders_and_bounces():
    found = squares(nb.SnakesAndLadders().position([97, 0]))
    assert found == {78: 2 * SIXTH, 97: SIXTH, 99: 2 * SIXTH, 100: SIXTH}


def test_landings_with_a_choice_a_miss_and_a_spin():
    assert landings(nb.Ludo().start()) == (0, ((1, SIXTH, (6,), (0, 1, 2, 3)),), 5 * SIXTH, False)
    state = nb.Ludo(tokens=2).position([[10, 12], [0, 0]])
    assert (squares(state)[11], squares(state)[13]) == (SIXTH, 2 * SIXTH)
    assert landings(state).choice
    assert squares(nb.Shrek(characters=1).position([[7], [0]]))[0] == SIXTH
    spin = nb.SpiderAndFly().position([[4, 0], [0, 0]], spinning=True)
    assert squares(spin) == dict.fromkeys(range(4, 33, 4), Fraction(1, 8))
    assert landings(Pig().start()) is landings(nb.TicTacToe().start()) is None


def test_the_risk_of_a_move_by_hand():
    # Seat 1's progress 1 is seat 0's 27. It needs a 3; or for 9, a 6 and then a 3.
    state = nb.Ludo(tokens=1).position([[28], [1]]).after(2)
    assert finish(risk_job(state, 0)) == SIXTH
    assert finish(risk_job(nb.Ludo(tokens=1).position([[34], [1]]).after(2), 0)) == SIXTH**2
    assert finish(risk_job(nb.Ludo(tokens=1).position([[50], [1]]).after(2), 0)) == 0
    spin = Fraction(1, 8)
    onto_slot = nb.SpiderAndFly().position([[1, 33], [0, 0]]).after((3, True))
    assert finish(risk_job(onto_slot, 0)) == spin + (1 - spin) * spin / 3
    assert finish(risk_job(nb.SpiderAndFly(1).position([[1, 33]]).after((3, False)), 0)) == 0


def test_a_risk_that_is_too_big_is_estimated():
    state = nb.Shrek(3).position([[9, 0, 0, 0], [1, 5, 0, 0], [30, 0, 0, 0]]).after(5)
    exact, estimate = finish(risk_job(state, 0, THOROUGH)), finish(risk_job(state, 0, 10))
    assert isinstance(exact, nb.Chance)
    assert isinstance(estimate, nb.Estimate)
    assert estimate.covers(exact)


@pytest.mark.parametrize("squares", [100, 500])
def test_snakes_and_ladders_is_exact_throughout(squares):
    start = nb.SnakesAndLadders(3, squares=squares).start()
    steps = whole_game(start)[:12]
    odds = settled(start, steps)
    assert [moment for moment, _ in odds.story()] == list(range(13))
    for moment, outlook in odds.story()[1:]:
        assert outlook.exact
        assert outlook.wins == pytest.approx(nb.exact(steps[moment - 1].after).win_chances)


def test_the_luckiest_roll_is_the_greatest_gain():
    start = nb.SnakesAndLadders().start()
    steps = whole_game(start)
    gains = [
        nb.exact(step.after).win_chances[seat] - nb.exact(step.before).win_chances[seat]
        for step in steps
        for seat in [step.before.player]
    ]
    luckiest, costliest, *_ = settled(start, steps).review()
    assert (luckiest.moment, costliest) == (gains.index(max(gains)), None)
    assert luckiest.after - luckiest.before == pytest.approx(max(gains))


def test_a_lone_player_is_told_of_turns():
    start = nb.SnakesAndLadders(1).start()
    assert settled(start).now().turns == pytest.approx(43.32459744172652)
    steps = whole_game(nb.SpiderAndFly(1).start())
    review = settled(steps[0].before, steps).review()
    assert "turns" in review.luckiest.text
    assert review.luckiest.after < review.luckiest.before
    assert review.costliest.better in nb.solve(steps[review.costliest.moment].before).best


def test_tic_tac_toe_hint_and_costliest_choice():
    start = nb.TicTacToe().start()
    steps = steps_of(start, [0, 1, 4, 8, 6, 3, 2])
    odds = settled(start, steps[:1])
    assert (odds.hint().move, odds.now().draw) == (4, 1)
    assert [row.move for row in odds.moves() if row.best] == [4]
    costliest = settled(start, steps, odds).review().costliest
    assert (costliest.moment, costliest.seat, costliest.better) == (1, 1, 4)
    assert "a draw into a loss" in costliest.text


def test_pegs_hint_solution_and_slip():
    start = nb.PegSolitaire(board="triangle").start()
    odds = settled(start, hint_only=True)
    assert played(start, odds.hint().line).winner == 0
    steps = whole_game(start)
    slip = settled(start, steps, odds).review().slip
    assert slip.moment + 1 == nb.solve(start).first_mistake(s.action for s in steps).number
    assert [o.wins[0] for _, o in odds.story()] == [
        at <= slip.moment for at in range(len(steps) + 1)
    ]
    settled(start, steps[: slip.moment], odds)
    assert {row.move: row.win for row in odds.moves()} == nb.solve(steps[slip.moment].before).moves
    assert settled(start, steps[: slip.moment + 1], odds).hint().move is None


def test_estimates_sharpen_and_agree_with_the_simulator(hasty):
    state = nb.Ludo(tokens=2).position([[27, 12], [4, 30]]).after(3)
    odds, widths = Odds(state.game), []
    odds.follow(state, ())
    while odds.busy:
        odds.work()
        widths += [now.wins[0].high - now.wins[0].low] if (now := odds.now()) else []
    assert widths[-1] == min(widths)
    assert not odds.now().exact
    assert "sensible" in odds.now().basis
    games = int(odds._notes[state].games)
    same = nb.simulate(state, games, seed=0, bots="sensible", progress=False)
    assert odds.now().wins == tuple(same.win_chances)
    assert all(isinstance(row.win, nb.Estimate) and row.risk is not None for row in odds.moves())


def test_a_hint_is_sure_only_when_clear_of_the_noise():
    state = nb.Ludo(tokens=2).position([[20, 5], [49, 57]]).after(3)
    trials = Playouts(state.game)
    for games, sure in ((4, False), (300, True)):
        for after in estimated.options(state):
            finish(trials.play_job(after, games))
        rows, hint = estimated.compared(trials, state)
        assert hint.sure == sure == any(row.best for row in rows)
        assert ("too close" in hint.text) != sure
    assert hint.move.captures


def test_a_simulated_review_finds_what_mattered_and_is_silent_about_the_rest(monkeypatch):
    monkeypatch.setattr(estimated, "_ROUNDS", ((100, 1),))
    monkeypatch.setattr(estimated, "_LAST_ROUND", 1000)
    start = nb.Ludo(tokens=2).position([[20, 5], [49, 57]])
    spared = steps_of(start, [3, nb.Move(1, 5, 8)])
    review = finish(estimated.review_job(Playouts(start.game), spared))
    assert (review.luckiest.moment, review.costliest.moment) == (0, 1)
    assert review.costliest.better.captures
    assert review.costliest.before.low > review.costliest.after.high
    caught = steps_of(start.after(3), [review.costliest.better])
    review = finish(estimated.review_job(Playouts(start.game), caught))
    assert (review.costliest, review.notes) == (None, ("No choice was clearly a mistake.",))


def test_an_endgame_becomes_exact(hasty):
    state = nb.Ludo().position([[52, 57, 54, 57], [57, 55, 53, 57]])
    assert settled(state).now().wins == nb.solve(state).win_chances


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_game_has_odds_whenever_it_is_interrupted(game, hasty):
    start, odds = game.start(), Odds(game)
    steps = whole_game(start)
    for at in (len(steps), 3, len(steps) // 2):
        odds.follow(start, steps[:at])
        odds.work()
    at = max([n for n, step in enumerate(steps[:20]) if step.before.moves] or [2])
    settled(start, steps[:at], odds)
    assert 0 <= sum(odds.now().wins) + odds.now().draw <= 1 + 1e-9
    assert tuple(row.move for row in odds.moves()) == steps[at].before.moves
    assert (odds.hint() is None) == (not steps[at].before.moves)
    assert odds.story()[-1] == (at, odds.now())


def test_without_threads_a_task_is_simply_run(monkeypatch):
    def refuse(self):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert finish(background.background_job(lambda: 7)) == 7
    with pytest.raises(ZeroDivisionError):
        finish(background.background_job(lambda: 1 / 0))


def test_switching_the_odds_on_imports_nothing_heavy():
    code = (
        "import sys, nbgames as nb; from nbgames.gameplay.odds.tracker import Odds;"
        "import nbgames.bots.perfect;"
        "odds = Odds(nb.Ludo()); odds.follow(nb.Ludo().start(), ()); odds.landings();"
        "print(sorted({'numpy', 'scipy', 'numba'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
