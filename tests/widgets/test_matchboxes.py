import pickle

import pytest

import nbgames as nb
from nbgames.bots.matchbox_machine import label_of
from tests.panels import act, alert, part, settle

GAME = nb.TicTacToe()


def test_there_are_304_boxes_for_x():
    states, labels = {GAME.start()}, set()
    for _ in range(7):
        labels |= {label_of(state)[0] for state in states if state.moves and not state.player}
        states = {state.after(move) for state in states for move in state.moves}
    assert len(labels) == 304


def test_a_box_is_shared_by_a_position_and_its_turnings():
    machine = nb.Matchboxes(seed=1)
    machine.train(200)
    beads = machine.beads(GAME.position([[1], [0]]))
    mirrored = machine.beads(GAME.position([[1], [2]]))
    assert len(set(beads.values())) > 1
    assert mirrored == {cell + 2 - 2 * (cell % 3): n for cell, n in beads.items()}


@pytest.mark.parametrize("seat", [0, 1])
def test_it_learns(seat):
    machine = nb.Matchboxes("perfect", seat=seat, seed=1)

    def chance_of_losing():
        bots = [machine.bot, "perfect"][:: 1 - 2 * seat]
        return nb.exact(GAME, bots=bots).win_chances[1 - seat]

    before = chance_of_losing()
    machine.train(1500)
    assert chance_of_losing() < before / 3
    assert machine.games == 1500
    assert set(machine.results) == {"draw", "loss"}


def test_each_result_changes_the_beads_by_its_reward():
    machine, seen = nb.Matchboxes(rewards=(5, 2, -1), seed=2), set()
    for _ in range(25):
        before = sum(machine.beads().values())
        machine.train(1)
        seen.add((machine.results[-1], sum(machine.beads().values()) - before))
    assert seen == {("win", 5), ("draw", 2), ("loss", -1)}


def test_an_empty_box_is_refilled():
    machine = nb.Matchboxes(rewards=(-100, -100, -100), seed=1)
    machine.train(3)
    assert machine.beads() == {0: 8, 1: 8, 4: 8}


def test_clicks_and_python_train_alike_and_a_bot_is_a_copy():
    clicked, coded = nb.Matchboxes(seed=5), nb.Matchboxes(seed=5)
    bot = pickle.loads(pickle.dumps(coded.bot))
    act(clicked, "train", "100")
    assert 0 < clicked.games < 100
    settle(clicked)
    coded.train(60)
    coded.train(40)
    assert (clicked.results, repr(clicked)) == (coded.results, repr(coded))
    assert bot.beads(GAME.start()) == {0: 8, 1: 8, 4: 8} != coded.beads()
    coded.reset()
    assert (coded.games, repr(coded)) == (0, repr(nb.Matchboxes(seed=5)))


def test_a_person_plays_it_and_it_learns_once():
    machine = nb.Matchboxes(seat=1, seed=1)
    while not machine.games:
        assert act(machine, "move", str(machine._bout.state.moves[0]))["ok"]
    assert "Game 1:" in part(machine, "status")
    assert not act(machine, "move", "8")["ok"]
    assert machine.games == 1


def test_stop_and_a_failing_opponent():
    machine = nb.Matchboxes(lambda state: 99, seed=1)
    act(machine, "train", "10")
    assert "99" in alert(machine)
    assert machine._pulse["pace"] is None
    act(machine, "opponent", "sensible")
    act(machine, "train", "1000")
    act(machine, "stop")
    settle(machine)
    assert 0 < machine.games < 1000


@pytest.mark.parametrize("name", ["move", "train", "opponent", "turn", "page"])
@pytest.mark.parametrize("value", [None, "", "-1", "9" * 5000, "²", [1], {"a": 1}, True, 1.5])
def test_malformed_messages_change_nothing(name, value):
    machine = nb.Matchboxes(seed=1)
    before = machine._parts()
    assert not act(machine, name, value)["ok"]
    assert "did not work" not in alert(machine)
    assert machine._parts() == before


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: nb.Matchboxes(seat=2), "0 to 1"),
        (lambda: nb.Matchboxes("perfct"), "Did you mean 'perfect'"),
        (lambda: nb.Matchboxes(rewards=3), "three numbers"),
        (lambda: nb.Matchboxes().train(10**9), "100,000"),
        (lambda: nb.Matchboxes().beads(nb.Ludo().start()), "only tic-tac-toe"),
    ],
)
def test_bad_arguments(make, words):
    with pytest.raises(ValueError, match=words):
        make()
