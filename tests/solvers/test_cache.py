import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import nbgames as nb
from nbgames.solvers.base import cache

FIXTURE = Path(__file__).parents[1] / "fixtures" / "solved-table-1.table"
NUMBERS = [0.25, 1 / 3, 7.0]


def test_the_stored_format_stays_readable(tables):
    cache.store("fixture", np.array(NUMBERS))
    assert [path.read_bytes() for path in tables.iterdir()] == [FIXTURE.read_bytes()]
    assert cache.load("fixture", 3).tolist() == NUMBERS
    assert cache.load("fixture", 4) is None
    shutil.copy(FIXTURE, tables / "another.table")
    assert cache.load("another", 3) is None


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.integers(0, 71), st.integers(0, 9), st.binary(max_size=9))
def test_a_damaged_table_is_a_miss(tables, at, lost, added):
    good = FIXTURE.read_bytes()
    spoilt = good[:at] + added + good[at + lost :]
    tables.mkdir(exist_ok=True)
    (tables / "fixture.table").write_bytes(spoilt)
    assert (cache.load("fixture", 3) is None) == (spoilt != good)


def test_a_folder_that_cannot_be_written_is_survived(tables):
    tables.write_text("a file is in the way")
    cache.store("fixture", np.array(NUMBERS))
    assert cache.load("fixture", 3) is None
    tables.unlink()
    (tables / "fixture.table").mkdir(parents=True)
    cache.store("fixture", np.array(NUMBERS))
    assert cache.load("fixture", 3) is None
    assert [path.name for path in tables.iterdir()] == ["fixture.table"]


def test_the_variable_moves_the_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NBGAMES_CACHE", str(tmp_path))
    cache.store("fixture", np.array(NUMBERS))
    assert (tmp_path / "tables" / "fixture.table").is_file()


@pytest.mark.parametrize("source", ["rules/spider.py", "solvers/games/spider/steps.py"])
def test_a_key_changes_with_the_options_the_rules_and_the_solver(source, tmp_path, monkeypatch):
    usual = cache.key_for("spider", nb.SpiderAndFly())
    assert usual != cache.key_for("spider", nb.SpiderAndFly(catch=0.5))
    for room in ("rules", "solvers"):
        shutil.copytree(cache._PACKAGE / room, tmp_path / room)
    monkeypatch.setattr(cache, "_PACKAGE", tmp_path)
    monkeypatch.setattr(cache, "_sources", cache._sources.__wrapped__)
    assert cache.key_for("spider", nb.SpiderAndFly()) == usual
    (tmp_path / source).write_text("FREE = 34")
    assert cache.key_for("spider", nb.SpiderAndFly()) != usual


def test_only_our_own_oldest_tables_are_cleared(tables):
    tables.mkdir()
    (tables / "pegs-notes.table").write_text("mine")
    for start in range(70):
        cache.store(cache.key_for("pegs", nb.PegSolitaire(), start=start), np.array(NUMBERS))
    assert len(list(tables.iterdir())) == 65
    assert (tables / "pegs-notes.table").exists()
