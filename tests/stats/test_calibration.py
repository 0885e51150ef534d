"""Small versions of benchmarks/calibration.py."""

import calibration

SEEDS = 400


def test_kurko_intervals_cover_the_truth_95_times_in_100():
    slack = 3 * (0.95 * 0.05 / SEEDS) ** 0.5
    assert {kind: share for kind, share in calibration.coverage(SEEDS).items() if abs(share - 0.95) > slack} == {}


def test_stopping_early_seldom_tells_equal_kurko_strategies_apart():
    assert calibration.false_verdicts(200, margin=0.01) <= calibration.MOST_FALSE_VERDICTS


def test_kurko_intervals_cover_the_truth_where_few_shuffles_differ():
    assert min(calibration.sparse_coverage(SEEDS).values()) >= calibration.COVERAGE[0]
