"""Every number in a reason, against moves that are really played: in Python, and without the games' counters."""

from statistics import mean, stdev

import pytest

import montecarlo as mc
from montecarlo.analysis.options import read_setup
from montecarlo.analysis.studies import Runner
from montecarlo.core.progress import Unseen
from montecarlo.games.catalog import find_game
from montecarlo.kit.reasons import Forecast
from montecarlo.kit.turns import step
from montecarlo.simulation.positions import read_position
from montecarlo.simulation.simulator import Simulator, prepare
from montecarlo.table.contrasts import forecasts_for
from montecarlo.table.evaluation import with_players
from montecarlo.table.play import position_of

WORLDS = 300


def decisions(name, games, strategy="expert"):
    for index in range(games):
        game = mc.start(name, seed=5, index=index, players=3 if name == "kurko" else None)
        while not game.over:
            if len(game.moves) > 1:
                yield game.copy()
            game.play(game.choice(strategy))


def blows():
    """A porrazo that may be countered, and a counter that may meet San Benito."""
    games = [game for game in decisions("porrazo", 400, "baiter") if game.view().to_play > 2]
    risky = [(game, move) for game in games for move in game.moves if game.view().unseen[game.view().rank_of(move)]]
    porrazos = [game for game, move in risky if game.view().is_porrazo(move)]
    return porrazos[:3] + [game for game, move in risky if game.view().is_counter(move)][:3]


def fishing_reply(simulator, seat, move, name):
    state, info = simulator.state, simulator.setup.game
    step(state, move)
    found = {}
    while not state.over and state.turn == seat:
        step(state, simulator.choose())
    if not state.over:
        view, reply = info.view_of(state, state.turn), simulator.choose()
        kinds = ["caida"] if name == "cuarenta" else ["porrazo", "counter", "san_benito"]
        found |= {kind: 100 * getattr(view, f"is_{kind}")(reply) for kind in kinds} | {"reply": view.captures(reply)}
        is_scored = view.points(reply) > 0 and not (
            name == "porrazo" and (view.is_counter(reply) or view.is_porrazo(reply))
        )
        found["limpia"] = 100 * (view.table_size_after(reply) == 0 and (name == "cuarenta" or is_scored))
        found["in_place"] = 100 * (is_scored and not view.captures(reply))
    return found


def cangkul_trick(simulator, seat, move, name):
    state, suit, game = simulator.state, move // 16, simulator.setup.game.playing(simulator.state)
    trick, later = (
        game.trick,
        [(seat + k) % state.players for k in range(1, (game.leader - seat - 1) % state.players + 1)],
    )
    hands = [game.hand[other].bits for other in later]
    out = next((k for k, hand in enumerate(hands) if hand.bit_count() == 1 and hand >> 16 * suit & 0xFFFF), None)
    lacks = any(not hand >> 16 * suit & 0xFFFF for hand in hands[:out])
    step(state, move)
    while not state.over and game.trick == trick:
        step(state, simulator.choose())
    return {
        "going_out": 100 * (out is not None),
        "digging": 100 * lacks,
        "trick": 100 * (not state.over and state.turn == seat),
    }


@pytest.mark.parametrize(
    ("name", "played_out"), [("cuarenta", fishing_reply), ("porrazo", fishing_reply), ("cangkul", cangkul_trick)]
)
def test_each_forecast_is_what_happens(name, played_out):
    games, met = list(decisions(name, 12)), set()
    soon = [each for each in find_game(name).reasons.contrasts if isinstance(each, Forecast) and each.until != "deal"]
    for game in games[:: len(games) // 25] + games[-3:] + (blows() if name == "porrazo" else []):
        position, _ = with_players(position_of(game), "expert", 1)
        simulator, worlds = Simulator(position.setup, prepare(position.setup)), list(position.guessed_worlds(WORLDS))
        with Runner(Unseen()) as runner:
            wanted = [each for each in soon if each.applies_to(game.view(), game.moves[0])]
            forecasts = forecasts_for(position, list(game.moves), wanted, 6000, runner)
        for move, found in forecasts.items():
            stated = {each.name: level for each, (level, _) in found.items()}
            outcomes = []
            for world in worlds:
                world.agents = position.state.agents
                simulator.take_up(world)
                outcomes.append(played_out(simulator, position.seat, move, name))
            for key in stated:
                seen = [outcome.get(key, 0) for outcome in outcomes]
                noise = 4 * stdev(seen) / WORLDS**0.5 + 2 * stated[key].reach + (0.03 if key == "reply" else 2.5)
                assert abs(mean(seen) - stated[key].value) <= noise, (key, game, move)
                met |= {key} if any(seen) else set()
    assert met == {each.name for each in soon}


def fishing_facts(before, after, game, move):
    held = after.held == before.rank_of(move) if hasattr(after, "held") else False
    gains = {"points": after.score - before.score, "captures": after.piles[after.side] - before.piles[before.side]}
    return {} if held else gains


def kurko_facts(before, after, game, move):
    return {"highest_kept": max(after.cards)}


def cuajo_facts(before, after, game, move):
    if not game.history[-1][1].startswith("discard"):
        return {}
    found = {"distance_left": after.distance}
    return found | {"outs": sum(before.unseen[card] for card in after.helpful)}


FACTS = {
    "cuarenta": fishing_facts,
    "porrazo": fishing_facts,
    "kurko": kurko_facts,
    "cuajo": cuajo_facts,
}


@pytest.mark.parametrize("name", sorted(FACTS))
def test_each_other_number_is_what_the_move_leaves(name):
    contrasts = find_game(name).reasons.contrasts
    told, met = {each.name for each in contrasts if "{o" in each.words and not isinstance(each, Forecast)}, set()
    for game in decisions(name, 3):
        before, features = game.view(), mc.features(game.view(), game.moves)
        if name in ("cuarenta", "porrazo") and before.to_play < 2:
            continue
        for move in game.moves:
            (played := game.copy()).play(move)
            facts = {} if played.over else FACTS[name](before, played.view(before.seat), played, move)
            for key in told & set(facts):
                assert features[key][move] == facts[key], (key, game, move)
                met.add(key)
    assert met == told


def test_the_next_cuarenta_player_is_not_said_to_take_more_than_they_can():
    typed = {"hand": "A 3 6 6 7", "table": "3 6 J Q", "batch": 2, "seen": "A A 2 2 3 3 4 4 5 5 6 Q Q K K K"}
    position, _ = with_players(read_position(read_setup("cuarenta", None, None, "deal"), typed)[0], None, 1)
    reply = [each for each in find_game("cuarenta").reasons.contrasts if each.name == "reply"]
    with Runner(Unseen()) as runner:
        forecasts = forecasts_for(position, list(position.moves()), reply, 500, runner)
    assert all(0 < found[reply[0]][0].value <= 6 for found in forecasts.values())


@pytest.mark.parametrize(
    ("name", "forecast", "outcome"),
    [
        ("kurko", "last_trick", lambda game, seat, before: 100 * (game.scores[seat] > 0)),
        ("cuarenta", "own_cards", lambda game, seat, before: game.piles[seat % 2] - before.piles[seat % 2]),
    ],
)
def test_what_is_said_of_the_rest_of_the_deal_is_what_happens(name, forecast, outcome):
    game = list(decisions(name, 1))[3]
    position, _ = with_players(position_of(game), "expert", 1)
    (wanted,) = (each for each in find_game(name).reasons.contrasts if each.name == forecast)
    simulator, move, seen = Simulator(position.setup, prepare(position.setup)), game.moves[0], []
    with Runner(Unseen()) as runner:
        stated, _ = forecasts_for(position, [move], [wanted], 6000, runner)[move][wanted]
    for world in position.guessed_worlds(2 * WORLDS):
        world.agents = position.state.agents
        simulator.take_up(world)
        step(simulator.state, move)
        while not simulator.state.over:
            step(simulator.state, simulator.choose())
        seen.append(outcome(position.setup.game.playing(simulator.state), position.seat, game.view()))
    assert 0 < stated.value == pytest.approx(mean(seen), abs=4 * stdev(seen) / len(seen) ** 0.5 + stated.reach)
