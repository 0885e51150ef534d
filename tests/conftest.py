import gc
import json
import shlex

import pytest

from montecarlo.cli.commands import commands
from montecarlo.games.catalog import game_names


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Keeps each game's tests in one process, so that the game is compiled once."""
    for item in items:
        if game := next((name for name in game_names() if name in item.nodeid.partition("::")[2].lower()), None):
            item.add_marker(pytest.mark.xdist_group(game))


@pytest.fixture(autouse=True)
def _spare_the_collector():
    """What Numba has compiled stays for good, and the collector would walk it again and again."""
    gc.collect(1)
    gc.freeze()


@pytest.fixture(autouse=True)
def _find_players_quickly(monkeypatch):
    """Those that are made on first use need not be at their best here."""
    monkeypatch.setattr("montecarlo.learning.table_players.FIRST_USE_EFFORT", 0.02)
    monkeypatch.setattr("montecarlo.learning.table_players.TRAINING_ON", 0.005)


@pytest.fixture(autouse=True)
def _tailor_only_when_asked(monkeypatch):
    """No test's run is long enough to repay it."""
    monkeypatch.setattr("montecarlo.simulation.table_code.PATIENCE", 20)
    monkeypatch.setattr("montecarlo.simulation.table_code.PATIENCE_UNCACHED", 20)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli(capsys, folder):
    """Runs a command in this process, and returns what it printed. Its errors are raised."""

    def run(line):
        capsys.readouterr()
        assert not commands.main(shlex.split(line), standalone_mode=False)
        text = capsys.readouterr().out
        return json.loads(text) if "--format json" in line and text.count("\n") == 1 else text

    return run
