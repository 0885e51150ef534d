from itertools import pairwise

import numpy as np
import pytest
from matplotlib.figure import Figure

import montecarlo as mc
from montecarlo.core.progress import ProgressBar
from montecarlo.learning.perceptron import Perceptron

TINY = {"effort": 0.08, "seed": 1}


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    return mc.train("kurko", tmp_path_factory.mktemp("weights") / "net.npz", **TINY)


def test_a_tiny_kurko_run_learns_and_its_file_plays_alike(trained):
    found, curve = trained.to_dict(), trained.curve
    assert found["fair"] == 0.25 < found["win_rate"]["low"]
    assert curve["win_rate_high"].iloc[0] < 0.2 < curve["win_rate_low"].iloc[-1]
    file, network = (
        mc.compare("kurko", strategy, "greedy", matches=400, seed=2).to_dict()["pairs"][0]["win_rate"]
        for strategy in (found["spec"], trained.strategy)
    )
    assert file == network
    assert "wins more than a fair share against expert." in repr(trained)
    assert list(trained.plot().axes[0].lines[0].get_xdata()) == list(curve.index)


def test_the_kurko_curves_large_numbers_do_not_run_together(trained):
    for figure in (trained.plot(), trained.plot(ax=Figure().add_subplot())):
        figure.draw_without_rendering()
        boxes = [label.get_window_extent() for label in figure.axes[0].get_xticklabels()]
        assert len(boxes) > 2
        assert all(left.x1 < right.x0 for left, right in pairwise(boxes))


def test_kurko_training_does_not_depend_on_the_threads():
    one, three = (mc.train("kurko", effort=0.002, seed=1, threads=n, any_table=True) for n in (1, 3))
    assert one.strategy.fingerprint() == three.strategy.fingerprint()


def test_kurko_training_goes_on_from_a_file(trained, cli):
    found = cli(f"train kurko -o more.npz --start {trained.spec} --effort 0.003 --seed 2 --format json")
    assert found["curve"][0]["win_rate"]["high"] > 0.25
    assert found["win_rate"]["value"] > 0.25
    assert found["spec"] == "more.npz"


def test_a_kurko_best_response_exploits_a_users_strategy():
    def lowest_first(view, moves, rng):
        return min(moves)

    found = mc.train("kurko", against=lowest_first, start="scratch", effort=0.005, seed=1, players=2).to_dict()
    assert found["best_response"]
    assert found["curve"][-1]["win_rate"]["value"] > found["curve"][0]["win_rate"]["value"]
    assert found["win_rate"]["low"] > 0.9


def test_ctrl_c_keeps_the_best_kurko_network_so_far(folder, monkeypatch):
    def interrupt(_, done, expected):
        if done == expected // 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(ProgressBar, "show", interrupt)
    stopped = mc.train("kurko", "net.npz", effort=0.005, seed=1)
    monkeypatch.undo()
    assert stopped.partial
    assert len(stopped.curve) == 6
    assert mc.train("kurko", start=folder / "net.npz", effort=0.001).curve["win_rate"].iloc[0] > 0.05


def as_python(view, moves, rng):
    return (move := max(moves)) and move


def illegal(view, moves, rng):
    return 40 if view.trick == 3 else max(moves)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"output": "net.txt"}, r"ends in \.npz"),
        ({"output": "mine.npz"}, "weights file"),
        ({"output": "nowhere/net.npz"}, "nowhere"),
        ({"effort": 0}, "effort must be"),
        ({"start": "expert"}, "starts from"),
        ({"against": "search"}, "too slow"),
        ({"against": as_python}, "rival that compiles"),
    ],
)
def test_kurko_training_refuses(folder, options, reason):
    np.savez("mine.npz", results=[1, 2])
    with pytest.raises(mc.InputError, match=reason):
        mc.train("kurko", **options)
    assert np.load("mine.npz")["results"].tolist() == [1, 2]


def test_a_kurko_rival_that_fails_is_named():
    with pytest.raises(mc.StrategyError, match="illegal"):
        mc.train("kurko", against=illegal, **TINY)


def test_the_gradient_is_the_slope_of_the_loss():
    dice = np.random.default_rng(1)
    network, shared, own = Perceptron(3, 2, (5, 4), dice), dice.normal(size=(6, 3)), dice.normal(size=(6, 3, 2))
    network.values = dice.normal(size=network.values.shape)
    gradient, slopes = network.gradient(shared, own, lambda scores: 2 * scores), []
    for place in range(len(network.values)):
        before = (network.scores(shared, own) ** 2).sum()
        network.values[place] += 1e-6
        slopes.append(((network.scores(shared, own) ** 2).sum() - before) / 1e-6)
        network.values[place] -= 1e-6
    assert gradient == pytest.approx(slopes, rel=1e-3, abs=1e-3)
