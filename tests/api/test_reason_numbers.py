"""Every number in a reason, against moves that are really played: in Python, and without the games' counters."""

import re
from statistics import mean, stdev

import pytest

import montecarlo as mc
from montecarlo.analysis.studies import Runner
from montecarlo.core.progress import Unseen
from montecarlo.games.catalog import find_game, game_names
from montecarlo.kit.reasons import Amount, Forecast
from montecarlo.kit.turns import step
from montecarlo.simulation.simulator import Simulator, prepare
from montecarlo.table.evaluation import with_players
from montecarlo.table.play import position_of
from montecarlo.table.reasoning import forecasts_for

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
    before, was_choosing = state.scores[seat % state.sides], name == "porrazo" and info.playing(state).choosing
    step(state, move)
    found = {"tendido": 10 * (state.scores[seat % state.sides] - before) * was_choosing}
    while not state.over and state.turn == seat:
        step(state, simulator.choose())
    if not state.over:
        view, reply = info.view_of(state, state.turn), simulator.choose()
        kinds = ["caida"] if name == "cuarenta" else ["porrazo", "counter", "san_benito"]
        found |= {kind: 100 * getattr(view, f"is_{kind}")(reply) for kind in kinds} | {
            "reply": 10 * view.captures(reply)
        }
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
    for game in games[:: len(games) // 25] + games[-3:] + (blows() if name == "porrazo" else []):
        position, _ = with_players(position_of(game), "expert", 1)
        simulator, worlds = Simulator(position.setup, prepare(position.setup)), list(position.guessed_worlds(WORLDS))
        with Runner(Unseen()) as runner:
            forecasts = forecasts_for(position, list(game.moves), runner)
        for move, stated in forecasts.items():
            outcomes = []
            for world in worlds:
                world.agents = position.state.agents
                simulator.take_up(world)
                outcomes.append(played_out(simulator, position.seat, move, name))
            for key in (key for key in stated if key != "tendido" or game.view().choosing_tendido):
                seen = [outcome.get(key, 0) for outcome in outcomes]
                noise = (
                    4 * stdev(seen) / WORLDS**0.5
                    + 2 * stated[key].reach
                    + (0.3 if key in ("reply", "tendido") else 2.5)
                )
                assert abs(mean(seen) - stated[key].value) <= noise, (key, game, move)
                met |= {key} if any(seen) else set()
    assert met == {each.feature for each in find_game(name).reasons.contrasts if isinstance(each, Forecast)}


def fishing_facts(before, after, game, move):
    held = after.held == before.rank_of(move) if hasattr(after, "held") else False
    kept = [rank for rank in range(before.ranks) if after.hand[rank] and after.table[rank]]
    facts = {"matches_kept": len(kept), "sure_matches_kept": sum(not after.unseen[rank] for rank in kept)}
    gains = {"points": after.score - before.score, "captures": after.piles[after.side] - before.piles[before.side]}
    return facts | ({} if held else gains)


def kurko_facts(before, after, game, move):
    cards, unseen = list(after.cards), before.unseen
    return {
        "penalty_kept": min(1 if rank == 12 else rank + 2 for rank in cards),
        "highest_kept": max(cards),
        "unseen_as_high": int(100 * sum(unseen[move:]) / sum(unseen) + 0.5),
    }


def cangkul_facts(before, after, game, move):
    kept, suit = before.hand - {move}, range(move // 16 * 16, move // 16 * 16 + 13)
    return {
        "suits_kept": len({card // 16 for card in kept}),
        "suit_length": sum(card in before.hand for card in suit),
        "higher_out": sum(card > move and card not in before.hand | before.seen for card in suit),
    }


def cuajo_facts(before, after, game, move):
    if not game.history[-1][1].startswith("discard"):
        return {}
    links = sum(before.hand[card] > 0 for card in before.combines_with(move) - {move})
    found = {"distance_left": after.distance} | ({"links": links} if before.hand[move] == 1 else {})
    return found | {"outs": sum(before.unseen[card] for card in after.helpful)}


FACTS = {
    "cuarenta": fishing_facts,
    "porrazo": fishing_facts,
    "kurko": kurko_facts,
    "cangkul": cangkul_facts,
    "cuajo": cuajo_facts,
}


@pytest.mark.parametrize("name", game_names())
def test_each_other_number_is_what_the_move_leaves(name):
    told, met = {each.feature for each in find_game(name).reasons.contrasts if type(each) is Amount}, set()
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
    seen = "A A 2 2 3 3 4 4 5 5 6 Q Q K K K"
    advice = mc.advise("cuarenta", "A 3 6 6 7", table="3 6 J Q", batch=2, seen=seen, deals=200, seed=1)
    told = re.findall(r"expect to take ([\d.]+) cards, against ([\d.]+)", " ".join(map(" ".join, advice.moves.reasons)))
    assert told and all(0 < float(cards) <= 6 for pair in told for cards in pair)
