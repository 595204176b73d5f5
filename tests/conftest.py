import pytest
from hypothesis import HealthCheck, settings

from nbgames.solvers.base import cache

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture
def tables(tmp_path, monkeypatch):
    """An empty folder for solved tables. Compiled code stays where it was."""
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path)
    return tmp_path / "tables"
