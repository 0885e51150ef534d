import os
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent


def test_python_started_in_a_checkout_finds_the_strategies_and_reports():
    """There the source folder hides an installed copy. -S leaves out the hook of an editable install."""
    program = "import montecarlo.reports as r, montecarlo.strategies.kurko as s; print(r.__file__); print(s.__file__)"
    done = subprocess.run(
        [sys.executable, "-S", "-c", program],
        cwd=CHECKOUT,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    found = [Path(line).resolve() for line in done.stdout.splitlines()]
    assert found == [CHECKOUT / "reports" / "__init__.py", CHECKOUT / "strategies" / "kurko.py"]
