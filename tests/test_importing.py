import os
import sys
from pathlib import Path

from processes import run_python

CHECKOUT = Path(__file__).resolve().parent.parent


def test_python_started_in_a_checkout_finds_the_strategies_and_reports(monkeypatch):
    """There the source folder hides an installed copy. -S leaves out the hook of an editable install."""
    program = "import montecarlo.reports as r, montecarlo.strategies.kurko as s; print(r.__file__); print(s.__file__)"
    monkeypatch.chdir(CHECKOUT)
    out = run_python(program, "-S", PYTHONPATH=os.pathsep.join(sys.path))
    found = [Path(line).resolve() for line in out.splitlines()]
    assert found == [CHECKOUT / "reports" / "__init__.py", CHECKOUT / "strategies" / "kurko.py"]
