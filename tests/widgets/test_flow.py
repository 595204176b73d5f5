import json
import re

import pytest

import nbgames as nb
from tests.panels import act, alert, part, settle

SMALL = nb.SnakesAndLadders(1, squares=12, jumps={2: 9, 11: 3}, extra_roll=True)


def text(panel, name):
    return " ".join(re.sub("<[^>]*>", " ", part(panel, name)).split())


@pytest.mark.parametrize("turn", [0, 1, 7, 25, 26, 99])
def test_each_turn_shows_the_chains_own_chances(turn):
    flow = nb.Flow(turn=turn)
    true = nb.Chain(nb.SnakesAndLadders()).after(turn)
    assert dict(flow.chances.items()) == pytest.approx(dict(true.items()), rel=1e-12)


def test_the_words_follow_the_slider():
    flow = nb.Flow()
    assert "at the start for certain" in repr(flow)
    act(flow, "turn", 1)
    assert "2, 3, 5, 6, 14 and 38 (16.7% each)" in text(flow, "status")
    act(flow, "turn", 6)
    assert "cannot have finished" in text(flow, "status")
    act(flow, "next")
    assert "finished: 0.151%" in text(flow, "status")
    assert "after 7 turns" in flow._picture()["image/svg+xml"]


def test_a_state_gives_the_piece_of_the_player_to_play():
    flow = nb.Flow(nb.SnakesAndLadders(finish="overshoot").position([5, 99], player=1))
    assert flow.chances[99] == 1
    flow.turn = 1
    assert "sure to have finished" in repr(flow)


def test_a_chance_too_small_for_a_float_is_not_called_impossible():
    crawl = nb.SnakesAndLadders(1, squares=120, die=nb.Die({0: 999, 1: 1}))
    assert "next to none" in repr(nb.Flow(crawl, turn=120, turns=120))
    assert "all but sure" in repr(nb.Flow(SMALL, turn=9_000))


def test_play_runs_until_nearly_all_have_finished_and_then_starts_again():
    flow = nb.Flow(SMALL)
    act(flow, "play")
    settle(flow)
    last = flow.turn
    assert flow.chances[12] >= 0.99 > nb.exact(SMALL).piece_after(last - 1)[12]
    act(flow, "next")
    assert flow.turn == last
    act(flow, "play")
    assert flow.turn == 0 and "Pause" in part(flow, "controls")
    act(flow, "turn", 3)
    assert flow._pulse["pace"] is None


@pytest.mark.parametrize("value", [None, "3", -1, 10**9, 2.5, True, [], {}])
def test_a_malformed_message_changes_nothing(value):
    flow = nb.Flow(SMALL, turn=2)
    act(flow, "turn", value)
    assert flow.turn == 2 and not alert(flow)


def test_mistakes_are_explained(tmp_path):
    with pytest.raises(ValueError, match="not Ludo"):
        nb.Flow(nb.Ludo())
    with pytest.raises(TypeError, match="brackets"):
        nb.Flow(nb.SnakesAndLadders)
    with pytest.raises(ValueError, match="from 0 to 5,"):
        nb.Flow(turn=6, turns=5)
    with pytest.raises(ValueError, match="over"):
        nb.Flow(SMALL.position([12]))
    with pytest.raises(ValueError, match="web page"):
        nb.Flow(SMALL).export(tmp_path / "lesson.ipynb")


def test_the_page_holds_every_picture_and_asks_for_nothing(tmp_path):
    flow = nb.Flow(SMALL, turn=4)
    page = flow.export(tmp_path / "flow.html").read_text("utf-8")
    film = json.loads(re.search('id="film">(.*?)</script>', page)[1])
    turn, parts = film["frames"][4]
    assert turn == 4
    for name, runs in parts.items():
        assert "".join("".join(film["pieces"][a:b]) for a, b in runs) == part(flow, name)
    assert set(re.findall(r"https?://[\w./]*", page)) == {"http://www.w3.org/2000/svg"}
    assert act(flow, "save")["download"]["text"] == page
