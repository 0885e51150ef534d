"""No figure or interval lies beyond what the rules allow."""

import pytest

import montecarlo as mc
from montecarlo.analysis.options import read_setup
from montecarlo.analysis.outcomes import Outcomes
from montecarlo.games.catalog import find_game, game_names


def test_a_seats_kurko_event_has_its_own_mean_count():
    asked = mc.odds("kurko", "forced_low@0", "forced_low@0 >= 1", deals=5000, seed=1)
    counts = mc.simulate("kurko", deals=5000, seed=1, rows=True).rows.forced_low_0
    assert asked.events["mean"]["forced_low@0"] == pytest.approx(counts.mean()) and counts.mean() > 1
    assert asked.events.probability.tolist() == pytest.approx([(counts > 0).mean()] * 2)
    assert next(line for line in repr(asked).splitlines() if ">= 1" in line).endswith("1 in 1.5")


def test_no_kurko_penalty_is_said_to_pass_thirteen():
    for seed in range(20):
        result = mc.simulate("kurko", deals=2, seed=seed)
        assert result.sides.score_high.max() <= 13 and result.seat_events.mean_high.max() <= 5
    groups = mc.odds("kurko", by="dealt_lowest,dealt_highest", deals=20_000, seed=1).groups
    assert 11 < groups.score_high.max() <= 13
    gain = mc.compare("kurko", "expert", "random", deals=8, seed=1).pairs
    assert gain.score_gain_low[0] >= -13 and gain.score_gain_high[0] <= 13


@pytest.mark.parametrize("name", game_names())
@pytest.mark.parametrize("unit", ["deal", "match"])
def test_no_game_goes_beyond_the_limits_that_trim_its_intervals(name, unit):
    for players in (min(find_game(name).players), max(find_game(name).players)):
        size = {"deals": 5000} if unit == "deal" else {"matches": 300}
        rows = mc.simulate(name, players=players, strategies=["expert", "random"], seed=1, rows=True, **size).rows
        games = Outcomes(read_setup(name, players, None, unit))
        measures = {"score_0": games.seat_score(0), "moves": games.moves, "deals": games.deals}
        measures |= {e + "_0" * (not games.events[e].of_table): games.event(e, [0]) for e in games.events}
        for column, measure in measures.items():
            assert measure.limits[0] <= rows[column].min() and rows[column].max() <= measure.limits[1], column
