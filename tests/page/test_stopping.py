"""When Python obeys a page's Stop, and what a long job says meanwhile."""

import signal

import pytest

import nbgames as nb
from nbgames import _progress, _stopping


def test_a_stop_ends_a_cell_once_and_never_an_import(tmp_path, monkeypatch):
    monkeypatch.setattr(_stopping, "_last_stop", float("-inf"))
    monkeypatch.setattr(_stopping, "_TO_TIDY_UP", 3600)
    monkeypatch.syspath_prepend(tmp_path)
    stop = "import signal; signal.raise_signal(signal.SIGINT)"
    (tmp_path / "slow_to_load.py").write_text(stop)
    usual = signal.signal(signal.SIGINT, _stopping._stop)
    try:
        exec("import slow_to_load", {"__name__": "__main__"})
        with pytest.raises(KeyboardInterrupt):
            exec(stop, {"__name__": "__main__"})
        exec(stop, {"__name__": "__main__"})
    except KeyboardInterrupt:
        pytest.fail("It was stopped while importing or tidying up.")
    finally:
        signal.signal(signal.SIGINT, usual)


@pytest.mark.parametrize("in_notebook", [True, False])
def test_exact_says_how_far_it_has_come_but_only_in_a_notebook(monkeypatch, in_notebook):
    said = []
    monkeypatch.setattr(_progress, "_QUIET_AT_FIRST", 0)
    monkeypatch.setattr(_progress, "_in_notebook", lambda: in_notebook)
    monkeypatch.setattr(_progress.Progress, "_write", lambda _, *line: said.append(line) or 0)
    pegs = ["c3", "d3", "e3", "c4", "d4", "e4", "c5", "d5", "e5", "d2", "d6"]
    nb.exact(nb.PegSolitaire().position(pegs))
    assert any("have 9 pegs left" in text and share == 18 for text, share in said) == in_notebook
    assert bool(said) == in_notebook
