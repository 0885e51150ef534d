from dataclasses import replace

import pytest

import montecarlo as mc
from montecarlo.games.catalog import find_game, game_names
from montecarlo.jit.compiler import cloning, compiling
from montecarlo.jit.compiler.compiling import Compiled
from montecarlo.players import function
from montecarlo.players.specs import built_in

each_game = pytest.mark.parametrize("name", game_names())


def outcomes(name, strategy, deals, **options):
    run = mc.simulate(name, strategies=strategy, deals=deals, seed=4, **options).to_dict()
    return str([run["sides"], run["events"]])


@each_game
@pytest.mark.parametrize("rival", ["greedy", "random"])
def test_the_expert_beats(name, rival):
    assert mc.compare(name, "expert", rival, matches=200, seed=4).pairs["verdict"][0] == "better"


@each_game
def test_every_style_plays_differently(name):
    styles = [style for style, strategy in built_in(find_game(name)).items() if not strategy.is_slow]
    assert len({outcomes(name, style, 200) for style in styles}) == len(styles) >= 6


@each_game
def test_every_built_in_compiles(name):
    game = find_game(name)
    assert [style for style, strategy in built_in(game).items() if not strategy.prepare(game).address] == []


@each_game
def test_the_compiled_expert_plays_as_its_python_does(name, monkeypatch):
    compiled = outcomes(name, "expert", 20)
    monkeypatch.setattr(function, "compile_strategy", lambda view, strategy: Compiled(None, 0))
    assert outcomes(name, "expert", 20) == compiled


@each_game
def test_every_tip_changes_the_experts_play(name):
    expert = built_in(find_game(name))["expert"]
    assert set(expert.tips) == set(expert.parameters) == set(expert.ranges)
    for tip, (_, most) in expert.ranges.items():
        assert outcomes(name, expert.using(**{tip: 0}), 3000) != outcomes(name, expert.using(**{tip: most}), 3000), tip


@each_game
def test_search_plays_whole_matches_alike_on_any_number_of_threads(name):
    options = {"strategies": ["search,playouts=30", "expert"], "matches": 4, "seed": 4}
    one, two = (mc.simulate(name, threads=threads, **options).to_dict()["sides"] for threads in (1, 2))
    assert one == two


def test_every_cuajo_style_can_lock_after_a_secret_that_it_would_not_have_laid():
    no_king = "Hb Hb Hb 3o 4o 5o Ao Ac Ae 5o 5e 5b 3c 3e 3b 4e"
    for style in (style for style, strategy in built_in(find_game("cuajo")).items() if not strategy.is_slow):
        advice = mc.advise("cuajo", no_king, sowee="Hb", strategies=style, deals=4, seed=1)
        assert "secret Hb" in advice.moves.move.tolist(), style


def test_search_beats_the_kurko_expert():
    assert mc.compare("kurko", "search,playouts=20", "expert", matches=1200, seed=4).pairs["verdict"][0] == "better"


def test_tuning_mends_a_bad_kurko_parameter_and_prints_a_spec_that_plays():
    tuning = mc.tune("kurko", "expert,keep_low=0.5", only="keep_low", generations=6, matches=1000, seed=4)
    assert tuning.to_dict()["verdict"] == "better"
    assert mc.compare("kurko", tuning.spec, "expert,keep_low=0.5", seed=5).pairs["verdict"][0] == "better"


def test_kurko_search_refuses_a_policy_that_runs_as_python(monkeypatch):
    monkeypatch.setattr(function, "compile_strategy", lambda view, strategy: Compiled(None, 0))
    players = built_in(find_game("kurko"))
    with pytest.raises(mc.RunError, match="must compile"):
        outcomes("kurko", replace(players["search"], policy=players["expert"]), 1)


def test_a_kurko_built_in_that_does_not_compile_is_an_error(monkeypatch):
    monkeypatch.setattr(compiling, "_compiled", {})
    monkeypatch.setattr(cloning, "definition_of", lambda function: None)
    with pytest.raises(mc.RunError, match="built-in greedy did not compile"):
        outcomes("kurko", "greedy", 1)


def test_kurko_search_takes_any_player_as_its_policy():
    game = find_game("kurko")
    timid = replace(built_in(game)["search"], policy=built_in(game)["greedy"]).using(playouts=1, caution=1e9)
    assert outcomes("kurko", replace(timid, policy=built_in(game)["ducker"]), 30) != outcomes("kurko", timid, 30)
