"""What the tests, the notebooks and the docs' examples all need."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

import pytest

# Compiled code and solved tables stay in the checkout, out of the user's own cache.
os.environ.setdefault("NBGAMES_CACHE", str(Path(__file__).parent / ".nbgames_cache"))
# Kept work goes to a folder of this run's own, here and in every kernel that it starts.
os.environ["NBGAMES_DATA"] = tempfile.mkdtemp(prefix="nbgames-data-")
atexit.register(shutil.rmtree, os.environ["NBGAMES_DATA"], ignore_errors=True)


@pytest.fixture(autouse=True)
def _examples_run_in_an_empty_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))


@pytest.fixture
def kernel(tmp_path, monkeypatch):
    """A stand-in for a notebook's kernel, in which to test what is kept: see `tests/kernel.py`."""
    from tests.kernel import Kernel

    with Kernel(tmp_path, monkeypatch) as started:
        yield started
