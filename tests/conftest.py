import functools

import pytest
from hypothesis import HealthCheck, settings

from pente_core import study

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def pente_home(tmp_path, monkeypatch):
    """Keep every test away from the real save, in English, and blind to the terminal that runs it."""
    home = tmp_path / "pente-home"
    monkeypatch.setenv("PENTE_HOME", str(home))
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "NO_COLOR", "FORCE_COLOR", "COLORTERM", "TMUX"):
        monkeypatch.delenv(name, raising=False)
    for name, value in {"LANG": "C.UTF-8", "TERM": "xterm", "COLUMNS": "80", "LINES": "24"}.items():
        monkeypatch.setenv(name, value)
    return home


@pytest.fixture
def quick_study(monkeypatch):
    """For tests of the study board that need no deep advice."""
    monkeypatch.setattr("pente_cli.sessions.study.panes._STILL_NODES", 2000)
    monkeypatch.setattr("pente_cli.sessions.study.game.analyze", functools.partial(study.analyze, nodes=3000))
