import json
import re
from pathlib import Path

import pytest

import nbgames as nb
from nbgames.classroom import share
from nbgames.files.kept.packing import packed, unpacked
from tests.panels import act, alert, part, settle
from tests.widgets.lab_work import EVENTS, WORK, do

D6 = nb.Die(6)
FIXTURES = Path(__file__).parents[1] / "fixtures" / "kept"


def seen(widget):
    """All that is drawn, but for the dice that last fell and the keyboard's place."""
    parts = {name: x for name, x in widget._draw().items() if name != "dice"} | {"": repr(widget)}
    return {name: re.sub(r'tabindex="-?\d"|data-value="\d+-', "", x) for name, x in parts.items()}


@pytest.mark.parametrize("name", WORK)
def test_work_that_is_taken_up_goes_on_exactly_as_it_would_have(kernel, name):
    make, work, more = WORK[name]
    first = do(kernel, kernel.run(lambda: make(None)), work)
    before = first._snapshot()
    assert kernel.run(lambda: make(None))._snapshot() == before
    kernel.restart()
    again = kernel.run(lambda: make(None))
    assert again._snapshot() != before
    kernel.press(again, "Take up")
    assert (again._snapshot(), again.seed) == (before, first.seed)
    unbroken = do(kernel, make(first.seed), work)
    for step in more:
        assert seen(do(kernel, again, [step])) == seen(do(kernel, unbroken, [step]))


@pytest.mark.parametrize("name", EVENTS)
def test_chosen_events_come_back_with_their_undo(kernel, name):
    make, work, more = EVENTS[name]
    before = seen(do(kernel, kernel.run(lambda: make(None)), work))
    assert seen(kernel.run(lambda: make(None))) == before != seen(make(None))
    kernel.restart()
    again = kernel.run(lambda: make(None))
    kernel.press(again, "Take up")
    assert seen(do(kernel, again, more)) == seen(do(kernel, make(None), work + more))


@pytest.mark.parametrize("name", WORK | EVENTS)
def test_what_this_release_kept_opens_for_ever(kernel, name):
    make, work, more = (WORK | EVENTS)[name]
    snapshot = json.loads((FIXTURES / "snapshots" / "lab-1.json").read_text())[name]
    opened = make(None)
    opened._restore(snapshot)
    assert seen(do(kernel, opened, more)) == seen(do(kernel, make(1), work + more))


@pytest.mark.parametrize("name", WORK)
def test_the_next_pupil_has_an_empty_widget_and_other_luck(kernel, name):
    make, work, _ = WORK[name]
    widget = do(kernel, kernel.run(lambda: make(None)), work)
    seed = widget.seed
    kernel.send(widget, "kept", "afresh")
    assert widget.seed != seed and seen(widget) == seen(make(widget.seed))


def test_a_pupil_stays_one_pupil_and_the_next_is_another(kernel):
    def shared():
        return nb.Experiment(nb.Die(6), real=True, share=True)

    work = [("name", "Ada"), ("single", "1"), ("single", "4")]
    code = do(kernel, kernel.run(shared), work).code
    kernel.restart()
    again = kernel.run(shared)
    (offer,) = kernel.offers(again)
    assert "Ada" in offer and "2 real rolls" in offer
    kernel.press(again, "Take up")
    assert again.code == code
    later = share.decode(do(kernel, again, [("undo", None)]).code)
    assert later.run == share.decode(code).run and later.replaces(share.decode(code))
    kernel.send(again, "kept", "afresh")
    other = share.decode(do(kernel, again, work[1:]).code)
    assert other.run != later.run and other.name == ""


def test_taps_come_back_unasked_to_a_cell_that_gives_a_name_or_a_prediction(kernel):
    def make():
        return nb.Experiment(D6, share=True, name="Ada").predict(D6)

    code = do(kernel, kernel.run(make), [("single", "1")]).code
    assert kernel.run(make).code == code != ""


def test_the_cell_still_decides_what_a_person_did_not(kernel):
    do(kernel, kernel.run(lambda: nb.Experiment("die", seed=1)), [("run", "100")])
    edited = kernel.run(lambda: nb.Experiment("die", seed=1, reveal=True, watch=2), code="new")
    kernel.press(edited, "Take up")
    assert "100 rolls" in repr(edited) and "Theory" in repr(edited)
    assert "“2”" in part(edited, "running")
    assert not kernel.offers(kernel.run(lambda: nb.Experiment("die", seed=2), code="newer"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("subject", "most"), [("die", 15_000), ("horse race", 20_000), ("waiting for a six", 40_000)]
)
def test_a_million_trials_are_kept_in_little_room(subject, most):
    experiment = nb.Experiment(subject, seed=1).run(1_000_000)
    text = json.dumps(experiment._snapshot())
    again = nb.Experiment(subject)
    again._restore(json.loads(text))
    assert len(text) < most and seen(again.run(5)) == seen(experiment.run(5))


def test_every_step_of_undo_is_kept_without_repeating_the_results():
    experiment = nb.Experiment("die").record([1, 2, 3] * 500, name="Ada").record([4] * 2_000)
    for tap in range(150):
        experiment._real.add_singles([tap % 6])
    experiment._real.type_cell(0, 0, "Bo")
    experiment._real.clear()
    text = json.dumps(experiment._snapshot())
    again = nb.Experiment("die")
    again._restore(json.loads(text))
    assert len(text) < 8_000 and again._model.earlier == experiment._model.earlier


@pytest.mark.parametrize("numbers", [(), (0,), (255, 0, 7), (256,), (1, 2**32 - 1)])
def test_packed_numbers_come_back(numbers):
    assert unpacked(packed(numbers)) == numbers


def press(widget, label):
    drawn = "".join(widget._draw().values())
    (name,) = re.findall(rf'<button[^>]*data-act="(\w+)"[^>]*>{label}<', drawn)
    act(widget, name)
    settle(widget)
    assert alert(widget) == ""


def test_starting_again_can_be_undone_and_the_run_keeps_its_id():
    experiment = nb.Experiment("die", share=True).run(60)
    code = experiment.code
    press(experiment, "Start again")
    press(experiment, "Undo")
    assert experiment.code == code
    assert experiment.run(40).results == nb.Die(6).sample(100, seed=experiment.seed)
    press(experiment, "Start again")
    second = experiment.run(5).code
    press(experiment, "Other run")
    assert share.decode(experiment.code).run == share.decode(code).run != share.decode(second).run
    press(experiment, "Other run")
    assert experiment.code == second


def test_clearing_a_prediction_forgetting_and_the_next_die_can_be_undone():
    experiment, machine, die = nb.Experiment(predict=True), nb.Matchboxes(), nb.MysteryDie()
    experiment.predict({6: 0.5})
    machine.train(20)
    die.roll(30)
    wipes = (experiment, "Clear"), (machine, "Forget everything"), (die, "Next die")
    wipes += (nb.SampleSpace(a="total is 7"), "Clear"), (nb.Tree(D6, 2, event="no 6"), "Clear")
    for widget, wipe in wipes:
        before = repr(widget)
        press(widget, wipe)
        assert repr(widget) != before
        press(widget, "Undo")
        assert repr(widget) == before
