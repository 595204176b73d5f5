"""One seed, one result: on threads, processes and Dask, and when things go wrong."""

import _thread
import multiprocessing
import os
import random
import signal
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import nbgames as nb
from nbgames import _progress as progress
from nbgames.engine.compiler import SWITCH, can_compile
from nbgames.simulation import schedule
from tests.pig import Pig

GAME = nb.SpiderAndFly()
MANY = 200_000 if can_compile() else 2_000


def everything(results):
    settling = dict(results.settling()), dict(results.settling("turns"))
    return results, settling, results.longest.number, results.shortest.number


def run(games=MANY, **options):
    return everything(nb.simulate(GAME, games, seed=11, progress=False, **options))


def processes():
    return ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))


@pytest.fixture(scope="module")
def expected():
    return run(workers=1)


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(schedule, "_CHUNK_ELSEWHERE", 0.01)


@pytest.mark.parametrize("workers", [2, 7])
def test_threads(expected, workers):
    assert run(workers=workers) == expected
    with ThreadPoolExecutor(workers) as executor:
        assert run(executor=executor) == expected


def test_details_and_rows_on_threads():
    one, many = (nb.simulate(GAME, MANY // 10, seed=1, workers=n) for n in (1, 3))
    assert one.to_pandas().equals(many.to_pandas())
    assert (one.captures, dict(one.visits)) == (many.captures, dict(many.visits))


def test_without_numba(monkeypatch):
    run()
    usual = run(500)
    monkeypatch.setenv(SWITCH, "1")
    assert run(500) == usual


def test_bots_that_use_random_on_threads():
    options = {"bots": lambda state: random.choice(state.moves)}
    with ThreadPoolExecutor(4) as executor:
        assert run(40, executor=executor, **options) == run(40, **options)


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_processes_with_what_a_notebook_defines(expected):
    class Piglet(Pig):
        goal: int = 10

    options = {"seed": 1, "bots": lambda state: random.choice(state.moves)}
    with processes() as executor:
        assert run(executor=executor) == expected
        there = nb.simulate(Piglet(), 50, executor=executor, **options)
        where = nb.simulate(GAME, 50, measure=lambda game: os.getpid(), executor=executor)
        with pytest.raises(ZeroDivisionError):
            nb.simulate(Piglet(), 50, bots=lambda state: 1 / 0, executor=executor)
        lock = threading.Lock()
        with pytest.raises(TypeError, match="cannot be sent to another process"):
            nb.simulate(GAME, 5, given=lambda game: lock.locked(), executor=executor)
    assert there == nb.simulate(Piglet(), 50, **options)
    assert os.getpid() not in where.measured


def dying_midway(marker):
    """Keeps every game, but the first worker to reach the middle dies there."""
    parent = os.getpid()

    def given(game):
        if game.number == MANY // 20 and os.getpid() != parent and not marker.exists():
            marker.touch()
            os._exit(1)
        return True

    return given


@pytest.mark.slow
def test_a_process_pool_that_loses_a_worker(tmp_path, small_chunks):
    with processes() as executor, pytest.warns(RuntimeWarning, match="BrokenProcessPool"):
        results = run(MANY // 10, executor=executor, given=dying_midway(tmp_path / "died"))
    assert (tmp_path / "died").exists()
    assert results == run(MANY // 10)


@pytest.mark.slow
@pytest.mark.filterwarnings("error:The executor failed")
def test_a_dask_cluster_that_loses_a_worker(tmp_path, small_chunks):
    from distributed import Client, LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "local_directory": str(tmp_path)}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster,
        Client(cluster) as client,
    ):
        given = dying_midway(tmp_path / "died")
        results = run(MANY // 10, executor=client.get_executor(), given=given)
        assert run(100, executor=client) == run(100)
    assert (tmp_path / "died").exists()
    assert results == run(MANY // 10)


@pytest.fixture
def interruptible():
    """A process that was started in the background ignores interrupts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("workers", [1, 2])
def test_an_interrupted_run_is_a_shorter_run(expected, interruptible, workers):
    timer = threading.Timer(0.3, _thread.interrupt_main)
    timer.start()
    results = nb.simulate(GAME, 100 * MANY, seed=11, workers=workers, progress=False)
    assert results.interrupted
    assert f"Interrupted after {results.games:,} game" in str(results)
    assert everything(results) == run(results.games)


def test_an_interrupt_before_any_game_is_done():
    def interrupt(state):
        raise KeyboardInterrupt

    results = nb.simulate(GAME, 10, bots=interrupt)
    assert (results.interrupted, results.games, len(results.to_pandas())) == (True, 0, 0)
    assert "Interrupted after 0 games" in results._repr_html_()
    assert not results.settling()


@pytest.mark.parametrize("wanted", [True, False])
def test_progress(monkeypatch, capsys, wanted):
    monkeypatch.setattr(progress, "_QUIET_AT_FIRST", 0)
    nb.simulate(Pig(), 20, progress=wanted)
    assert ("Playing: 1 of 20 games" in capsys.readouterr().err) == wanted
