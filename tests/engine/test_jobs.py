import pytest

from nbgames.engine.jobs import Task, finish


def counting(steps):
    for _ in range(steps):
        yield
    return 10 // steps


def test_a_task_goes_on_from_where_it_stopped():
    task = Task(counting(2))
    assert [task.run(), task.run(), task.run(), task.run()] == [False, False, True, True]
    assert task.result == 5 == finish(counting(2))


def test_a_task_that_fails_is_not_tried_again():
    task = Task(counting(0))
    with pytest.raises(ZeroDivisionError):
        task.run()
    assert task.done and task.run() and not hasattr(task, "result")
