import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
def test_the_main_job_needs_no_numba_threads_or_subprocesses(tmp_path):
    script = Path(__file__).with_name("main_job.py")
    # Matplotlib lists its fonts once, by thread and subprocess; a browser's comes with the list.
    subprocess.run([sys.executable, "-c", "import matplotlib.font_manager"], check=True)
    done = subprocess.run(
        [sys.executable, script, "--bare"], capture_output=True, text=True, check=False
    )
    assert "played, simulated and solved" in done.stdout, done.stderr


@pytest.mark.slow
def test_the_lessons_and_widgets_need_no_scipy_pandas_or_matplotlib():
    script = Path(__file__).with_name("lessons_job.py")
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=False)
    assert done.stdout.endswith("done\n"), done.stderr
    for step in ("Experiment: reveal", "ManySamples: level", "Designer: design", "Table: step"):
        assert step in done.stdout
