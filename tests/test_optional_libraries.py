import sys

import pytest

import nbgames as nb

BOARD = nb.SnakesAndLadders(squares=12)
RESULTS = {
    "die": lambda: nb.Die(6),
    "chain": lambda: nb.Chain(BOARD),
    "exact": lambda: nb.exact(BOARD),
    "visits": lambda: nb.exact(BOARD).visits,
    "simulation": lambda: nb.simulate(BOARD, 20, seed=1),
    "settling": lambda: nb.simulate(BOARD, 20, seed=1).settling(),
    "league": lambda: nb.tournament(nb.TicTacToe(), ["random", "sensible"], games=2, seed=1),
    "experiment": lambda: nb.Experiment(seed=1).run(10),
    "pool": lambda: nb.Pool(nb.Die(6)),
    "markbook": lambda: nb.Markbook("trees"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_a_missing_library_is_named_with_the_cure(name, monkeypatch):
    result = RESULTS[name]()
    for method, library in {"to_pandas": "pandas", "plot": "matplotlib"}.items():
        monkeypatch.setitem(sys.modules, library, None)
        if method == "to_pandas" or name not in ("pool", "markbook"):
            with pytest.raises(ImportError, match=f"Leave off .{method}.*%pip install {library}"):
                getattr(result, method)()


def test_a_browser_is_not_told_to_install_what_it_cannot(monkeypatch):
    monkeypatch.setitem(sys.modules, "pandas", None)
    monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(ImportError, match="installed on a computer"):
        nb.Die(6).to_pandas()
