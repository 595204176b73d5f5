"""What the widgets have in common: a seed that repeats them, `reveal` and `export`."""

import pytest

import nbgames as nb


@pytest.mark.parametrize("subject", [None, "horse race", nb.Die(6).until(6), nb.TicTacToe()])
def test_an_experiments_seed_repeats_it(subject):
    first = nb.Experiment(subject).run(40)
    again = nb.Experiment(subject, seed=first.seed).run(40)
    assert again.results.counts == first.results.counts and again.seed == first.seed


def test_the_seeds_of_the_sampling_widgets_repeat_them():
    samples, die = nb.ManySamples(samples=5), nb.MysteryDie()
    assert nb.ManySamples(samples=5, seed=samples.seed).estimates == samples.estimates
    twin = nb.MysteryDie(seed=die.seed)
    die.roll(200)
    twin.roll(200)
    assert twin.results.counts == die.results.counts


def test_many_samples_reveals_the_truth():
    hidden = nb.ManySamples(reveal=False, seed=1)
    shown = nb.ManySamples(seed=1)._summary()
    assert hidden._summary() != shown
    hidden.reveal()
    assert hidden._summary() == shown


def test_an_exported_experiment_keeps_the_theory_hidden_until_it_is_revealed(tmp_path):
    experiment, page = nb.Experiment(nb.Die(6), seed=1, title="<b>Mine"), tmp_path / "die.html"
    experiment.run(61).export(page)
    text = page.read_text("utf-8")
    assert "61 rolls" in text and "&lt;b&gt;Mine" in text and "1/6" not in text
    experiment.reveal().export(page)
    assert "1/6" in page.read_text("utf-8")
    with pytest.raises(ValueError, match="name of a file"):
        experiment.export(None)
