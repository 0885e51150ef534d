"""How long games are at a table. House rules can make them far longer than usual, and so call for fewer."""

from dataclasses import replace

from ..players.specs import find_player, yardstick_name
from ..simulation.setup import Setup
from ..stats.estimators import Ratio
from ..stats.planning import planned
from .options import read_setup, seated
from .outcomes import Outcomes
from .studies import Runner, Study

_PILOT = 50


def times_longer(setup: Setup, usual_unit: str, runner: Runner) -> float:
    """Its games' moves, against those of a deal or match at the usual table; at least 1."""
    player, usual = find_player(setup.game, yardstick_name(setup.game)), read_setup(setup.game, None, None, usual_unit)
    setups = [seated(replace(each, seed=0, interpret=False), [player]) for each in (usual, setup)]
    pilot = Study(setups, [planned(Ratio(Outcomes(each, place).moves)) for place, each in enumerate(setups)])
    runner.play(pilot, _PILOT)
    standard, here = pilot.answer()
    return max(here.value / standard.value, 1)
