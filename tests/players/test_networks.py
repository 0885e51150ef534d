import io
import zipfile
from dataclasses import replace
from functools import partial
from itertools import islice
from unittest.mock import patch

import numpy as np
import pytest
from game_helpers import LoggedPlay, inputs_of, make_setup, positions

import montecarlo as mc
from montecarlo.core.sources import strategies_folder
from montecarlo.games.catalog import find_game, game_names
from montecarlo.jit.bitset import BitSet
from montecarlo.kit.features import NOTE_LENGTH
from montecarlo.kit.network_inputs import MOVE_SLOTS, Inputs
from montecarlo.players.inference import network_bot, score_moves
from montecarlo.players.specs import built_in
from montecarlo.players.weights import read_weights

each_game = pytest.mark.parametrize("name", game_names())
KURKO = find_game("kurko")


def champion_file(name):
    return strategies_folder() / "champions" / f"{name}.npz"


def decisions(name, count):
    plays = (play for seed in range(count) for play in positions(LoggedPlay(make_setup(name, seed=seed)), seed))
    return islice((play for play in plays if len(play.legal_moves()) > 1), count)


def plain_scores(weights, situation, of_moves):
    first = np.array(situation) @ weights.situation + np.array(of_moves) @ weights.move + weights.first_bias
    second = np.clip(first >> 3, 0, 32767) @ weights.second + weights.second_bias
    return (np.clip(second >> 10, 0, 32767) @ weights.output).tolist()


@each_game
def test_the_compiled_network_scores_as_plain_numpy_does(name):
    weights = read_weights(find_game(name), champion_file(name))
    layers, compared = network_bot(weights).parameters, 0
    for play in decisions(name, 150):
        moves, situation, of_moves = inputs_of(play.view(), play._legal)
        if len(moves) > 1:
            written = Inputs(count=len(moves))
            written.situation[: len(situation)] = situation
            for place, inputs in enumerate(of_moves):
                written.of_moves[place * MOVE_SLOTS : place * MOVE_SLOTS + len(inputs)] = inputs
            expected = plain_scores(weights, situation, of_moves)
            assert score_moves(layers, written) == np.argmax(expected)
            assert written.scores[: len(moves)] == expected
            compared += 1
    assert compared > 80


def as_python(functions, **given):
    for function in functions:
        yield function(**{name: given[name] for name in function.__code__.co_varnames[: function.__code__.co_argcount]})


def python_inputs(features, **given):
    for feature in features:
        values = [next(as_python([feature.function], item=item, **given)) for item in range(len(feature.items) or 1)]
        yield from (*values, *(values[0] == level for level in range(feature.levels)))


def write_chances_one_by_one(view, game, unseen, seat, chances):
    """Python cannot hand a list to the kernel that writes them all at once."""
    chances[: view.ranks] = [view.chance_holds(seat, rank) for rank in range(view.ranks)]


@each_game
def test_the_compiled_features_are_those_declared(name):
    features = find_game(name).features
    of_situation, of_move = (
        [f for f in features.declared if f.of_move == kind and not f.derived] for kind in (False, True)
    )
    for play in decisions(name, 25):
        view, notes = play.view(), features.notes()
        vars(notes).update({note: [0.0] * NOTE_LENGTH for note in features.notes.__annotations__})
        moves, situation, of_moves = inputs_of(view, play._legal)
        assert set(moves) <= set(BitSet(play._legal))
        if len(moves) > 1:
            with patch("montecarlo.games.fishing.features.write_chances", partial(write_chances_one_by_one, view)):
                list(as_python(features.once, view=view, notes=notes))
            assert list(python_inputs(of_situation, view=view, notes=notes)) == situation
            for move, inputs in zip(moves, of_moves, strict=True):
                list(as_python(features.for_each_move, view=view, notes=notes, move=move))
                assert list(python_inputs(of_move, view=view, notes=notes, move=move)) == inputs


@each_game
def test_inputs_have_their_own_names_and_are_listed(name):
    features, listed = find_game(name).features, [feature["name"] for feature in mc.describe(name)["features"]]
    names = features.inputs(of_move=False) + features.inputs(of_move=True)
    assert len(set(names)) == len(names)
    assert len(set(listed)) == len(listed) == sum(len(feature.columns) for feature in features.declared)
    assert "rank" in listed


@each_game
def test_the_champion_is_small_and_beats_greedy_at_every_player_count(name):
    assert champion_file(name).stat().st_size < 300_000
    for players in find_game(name).players:
        pair = mc.compare(name, "champion", "greedy", players=players, matches=200, seed=4).to_dict()["pairs"][0]
        assert pair["win_rate"]["low"] > pair["fair"], players


def kurko_sides(strategy):
    return mc.simulate("kurko", strategies=[strategy, "greedy"], deals=300, seed=1).to_dict()["sides"]


def rewritten(path, **changes):
    arrays = dict(np.load(champion_file("kurko"))) | changes
    np.savez(path, **{name: array for name, array in arrays.items() if array is not None})
    return path


def test_a_kurko_file_plays_as_the_network_that_it_holds(folder):
    built_in(KURKO)["champion"].weights.save("my net, ü.npz")
    assert kurko_sides("my net, ü.npz") == kurko_sides(folder / "my net, ü.npz") == kurko_sides("champion")


def test_a_kurko_file_from_before_a_feature_was_added_plays_as_it_did(folder):
    stored, champion = np.load(champion_file("kurko")), built_in(KURKO)["champion"]
    older = rewritten(folder / "older.npz", move=stored["move"][:0:-1], move_inputs=stored["move_inputs"][:0:-1])
    unaware = champion.weights.move.copy()
    unaware[0] = 0
    same = replace(champion, trained=replace(champion.weights, move=unaware))
    assert kurko_sides(older) == kurko_sides(same) != kurko_sides(champion)


class Trap:
    def __reduce__(self):
        return open, ("sprung", "w")


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"format": 2}, "has format 2.*Upgrade"),
        ({"format": None}, "not a weights file"),
        ({"game": "cuajo"}, "weights for cuajo, not kurko"),
        ({"second": None}, "second is missing"),
        ({"output": np.zeros(32)}, "output is missing, or is not an array of int16"),
        ({"move": np.zeros((1, 64), np.int16), "move_inputs": ["luck"]}, "other features.*luck"),
        ({"move_inputs": ["rank"]}, "do not match the names"),
        ({"extra": np.zeros(10**6)}, "larger than 4 MiB"),
        ({"output": np.array([Trap()])}, "damaged"),
    ],
)
def test_a_bad_kurko_file_is_refused_with_the_reason(folder, changes, reason):
    with pytest.raises(mc.InputError, match=reason):
        kurko_sides(rewritten(folder / "bad.npz", **changes))
    assert not (folder / "sprung").exists()


def test_a_kurko_file_that_is_cut_or_garbled_or_only_claims_to_be_huge_is_refused(folder):
    whole, header, boast = champion_file("kurko").read_bytes(), io.BytesIO(), io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<i2", "fortran_order": False, "shape": (10**12,)})
    with zipfile.ZipFile(boast, "w") as archive:
        archive.writestr("move.npy", header.getvalue())
    for data in (b"", whole[:-40], whole[:3000] + bytes(20) + whole[3020:], boast.getvalue()):
        (folder / "bad.npz").write_bytes(data)
        with pytest.raises(mc.InputError, match="damaged"):
            kurko_sides("bad.npz")
    with pytest.raises(mc.InputError, match="Cannot read missing"):
        kurko_sides("missing.npz")
